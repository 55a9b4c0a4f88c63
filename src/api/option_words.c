#include <stdlib.h>
#include <string.h>

#include "api/option_values.h"
#include "heuristic/heuristic.h"
#include "search/core/settings.h"

enum { LONGEST_WORD = 63 };

static char lower(char letter) { return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter); }

static bool starts_with(const char *text, const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (lower(text[i]) != word[i]) return false;
    return true;
}

bool option_word_is(const char *text, const char *word, size_t length) {
    return starts_with(text, word, length) && text[length] == '\0';
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

size_t option_word_distance(const char *text, const char *word, size_t length) {
    size_t row[LONGEST_WORD + 1];
    length = smaller(length, LONGEST_WORD);
    for (size_t i = 0; i <= length; i++) row[i] = i;
    for (; *text; text++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            const size_t changed = diagonal + (lower(*text) != word[i - 1]);
            diagonal = row[i];
            row[i] = smaller(changed, smaller(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

static const char *next_word(const char *words) {
    words += strcspn(words, " ");
    return *words ? words + 1 : words;
}

/* The word of the list that the text is, or NULL. */
static const char *find_word(const char *words, const char *text) {
    for (; *words; words = next_word(words))
        if (option_word_is(text, words, strcspn(words, " "))) return words;
    return NULL;
}

static npdb_code refuse_word(const char *words, const char *text) {
    const char *nearest = words;
    size_t least = SIZE_MAX;
    for (const char *word = words; *word; word = next_word(word)) {
        const size_t distance = option_word_distance(text, word, strcspn(word, " "));
        if (distance < least) least = distance, nearest = word;
    }
    return FAIL(NPDB_ERROR_INPUT, "'%.80s' is not one of: %s; the nearest is '%.*s'", text, words,
                (int)strcspn(nearest, " "), nearest);
}

npdb_code option_read_text(const Option *option, const char *text, OptionValue *value) {
    (void)option;
    buffer_add(&value->spelling, text, strlen(text));
    return NPDB_OK;
}

npdb_code option_read_path(const Option *option, const char *text, OptionValue *value) {
    return *text ? option_read_text(option, text, value) : FAIL(NPDB_ERROR_INPUT, "the value is empty");
}

npdb_code option_read_choice(const Option *option, const char *text, OptionValue *value) {
    const char *word = find_word(option->choices, text);
    if (!word) return refuse_word(option->choices, text);
    buffer_add(&value->spelling, word, strcspn(word, " "));
    return NPDB_OK;
}

static npdb_code read_truth(const char *text, const char *yes, const char *no, OptionValue *value) {
    value->integer = find_word("true on yes 1", text) != NULL;
    if (!value->integer && !find_word("false off no 0", text)) return refuse_word("true false on off yes no", text);
    return option_read_text(NULL, value->integer ? yes : no, value);
}

npdb_code option_read_switch(const Option *option, const char *text, OptionValue *value) {
    (void)option;
    return read_truth(text, "true", "false", value);
}

npdb_code option_read_on_off(const Option *option, const char *text, OptionValue *value) {
    (void)option;
    return read_truth(text, "on", "off", value);
}

/* Anything but a name is a board or a file, which whoever reads the boards makes sense of. */
npdb_code option_read_goal(const Option *option, const char *text, OptionValue *value) {
    return (find_word(option->choices, text) ? option_read_choice : option_read_path)(option, text, value);
}

npdb_code option_read_heuristic(const Option *option, const char *text, OptionValue *value) {
    if (find_word("auto", text)) return option_read_choice(option, text, value);
    return heuristic_spell(text, &value->spelling);
}

npdb_code option_read_pruning(const Option *option, const char *text, OptionValue *value) {
    static const char prefix[] = "automaton:";
    static const Option depths = {.least = PRUNING_PARENT, .most = MAX_AUTOMATON_DEPTH};
    if (find_word("auto parent", text)) return option_read_choice(option, text, value);
    if (!starts_with(text, prefix, strlen(prefix))) return refuse_word("auto parent automaton:DEPTH", text);
    buffer_add(&value->spelling, prefix, strlen(prefix));
    return option_read_count(&depths, text + strlen(prefix), value);
}

npdb_code option_read_order(const Option *option, const char *text, OptionValue *value) {
    static const char letters[] = "ulrd";
    (void)option;
    uint32_t seen = 0;
    for (const char *at = text; *at && strchr(letters, lower(*at)); at++) {
        const ptrdiff_t move = strchr(letters, lower(*at)) - letters;
        seen |= 1U << move;
        buffer_add(&value->spelling, &MOVE_LETTERS[move], 1);
    }
    if (strlen(text) == MOVE_COUNT && seen == (1U << MOVE_COUNT) - 1) return NPDB_OK;
    return FAIL(NPDB_ERROR_INPUT, "'%.80s' does not hold each of U, L, R and D once, as ULRD does", text);
}
