/* JSON objects whose last member is the CRC-32 of all the bytes before it. */
#ifndef NPDB_BATCH_STORE_CHECKSUM_H
#define NPDB_BATCH_STORE_CHECKSUM_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { CHECKSUM_MEMBER_SIZE = sizeof ",\"crc32\":\"01234567\"}\n" - 1 };

uint32_t checksum_of(const char *text, size_t size);

/* Turns an object that lacks its closing brace into a whole one, with its checksum and a line end. */
void checksum_append(GString *object);

/* The size includes the line end. */
bool checksum_matches(const char *object, size_t size);

#endif
