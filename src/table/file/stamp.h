/* A note beside a large table, that its checksum was right when it had this inode, size and change time. Checking
 * takes longer than solving a board, and any write changes that time. A stamp is only a shortcut: when it cannot be
 * read or written, the table is checked. */
#ifndef NPDB_TABLE_FILE_STAMP_H
#define NPDB_TABLE_FILE_STAMP_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

bool stamp_matches(const char *table_path, const struct stat *status, uint32_t checksum);
void stamp_write(const char *table_path, const struct stat *status, uint32_t checksum);
void stamp_remove(const char *table_path);

#endif
