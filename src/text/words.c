#include "text/words.h"

#include "syntax/spelling.h"

enum { MOST_BYTES = 400 };

static bool is_letter(char byte) { return g_ascii_isalpha(byte) || byte & 0x80; }

char **words_of(const char *text, size_t length) {
    GPtrArray *words = g_ptr_array_new();
    for (const char *at = text, *end = text + MIN(length, MOST_BYTES); at < end;) {
        const char *start = at++;
        if (g_ascii_isdigit(*start))
            while (at < end && g_ascii_isdigit(*at)) at++;
        else if (is_letter(*start))
            while (at < end && is_letter(*at) && !(g_ascii_isupper(*at) && g_ascii_islower(at[-1]))) at++;
        else
            continue;
        g_ptr_array_add(words, g_ascii_strdown(start, at - start));
    }
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, FALSE);
}

bool words_contain(const char *list, const char *word) { return spelling_find(word, list, &(unsigned){0}) != NULL; }

unsigned words_among(char *const *words, const char *list) {
    unsigned count = 0;
    for (; *words; words++) count += words_contain(list, *words);
    return count;
}

unsigned words_beyond(char *const *words, const char *list) {
    unsigned count = 0;
    for (; *words; words++) count += !g_ascii_isdigit(**words) && !words_contain(list, *words);
    return count;
}
