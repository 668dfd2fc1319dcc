/* A window of the result, from its light cone alone. */
#ifndef LS_CONE_H
#define LS_CONE_H

#include "engine/dense/dense.h"

/* The cells that must be stepped for a window, which are all if populations are wanted. An axis of *task
 * stays joined only if the cone goes all the way round it. One that goes round an askew axis is the board. */
ls_rect ls_dense_cone(const ls_stepper *stepper, ls_task *task, const ls_source *source, ls_rect window);

/* Writes a window of the result, as for ls_advance_into. With no generations it is a plain copy. */
lifesimd_status ls_dense_window(ls_stepper *stepper, ls_task task, ls_source *source, ls_rect window,
                                ls_sink *sink);

#endif
