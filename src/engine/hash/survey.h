/* Judging from samples how much of a tree would keep another engine busy. */
#ifndef LS_HASH_SURVEY_H
#define LS_HASH_SURVEY_H

#include "engine/engine.h"

ls_activity ls_sample_tree(const ls_stepper *stepper, const ls_board *board);

#endif
