/* The boards that a configuration asks for: its files, its own boards, then those that it generates. */
#ifndef NPDB_BATCH_RUN_BOARD_INPUT_H
#define NPDB_BATCH_RUN_BOARD_INPUT_H

#include "batch/store/experiment.h"

/* Sets the boards and the source of an experiment that has its variants. */
bool board_input_read(Experiment *experiment, const Configuration *configuration, const Options *options,
                      GError **error);

#endif
