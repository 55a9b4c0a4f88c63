/* How heuristics are written. */
#include "heuristic/lab.h"

static npdb_code heuristic_spell(const char *text, Buffer *spelling) {
    const HeuristicSpec *spec;
    TRY(spec_parse(text, &spec));
    spec_print(spec, NULL, spelling);
    spec_drop(spec);
    return NPDB_OK;
}

static const char *const SPELLINGS[][2] = {
    {" Linear-CONFLICT\n", "linear-conflict"},
    {"PDB: Recipes/Mine.txt ", "pdb:Recipes/Mine.txt"},
    {"pdb:a,b (old.txt", "pdb:a,b (old.txt"},
    {"MAX (hamming)", "max(hamming)"},
    {"max(pdb:1,2,3/4,5,Manhattan)", "max(pdb:1,2,3/4,5, manhattan)"},
    {"max( pdb:1, 2/3 ,classic:7-8,max(none,pdb:4,5) )", "max(pdb:1, 2/3, classic:7-8, max(none, pdb:4,5))"},
    {"max(pdb:copy (1,a).txt,none)", "max(pdb:copy (1,a).txt, none)"},
};

START_TEST(a_description_gets_its_standard_spelling) {
    for (int form = 0; form < 2; form++) {
        Buffer spelling = {0};
        ck_assert_ok(heuristic_spell(SPELLINGS[_i][form], &spelling));
        ck_assert_str_eq(buffer_text(&spelling), SPELLINGS[_i][1]);
        buffer_free(&spelling);
    }
}
END_TEST

static void check_refusal(const char *description, const char *reason) {
    Buffer spelling = {0};
    ck_assert_int_eq(heuristic_spell(description, &spelling), NPDB_ERROR_INPUT);
    buffer_free(&spelling);
    ck_assert_msg(strstr(npdb_error_message(), reason), "%s", npdb_error_message());

    g_autoptr(npdb_board) goal = goal_of("0-last", 3, 3);
    Heuristic *heuristic = NULL;
    ck_assert_int_eq(try_heuristic(description, goal, &heuristic), NPDB_ERROR_INPUT);
}

static const char *const REFUSALS[][2] = {
    {"manhatan",
     "'manhatan': use auto, none, hamming, manhattan, linear-conflict, walking-distance, walking-conflict, pdb:"},
    {"", "unknown heuristic ''"},
    {"manhattan:2", "must be written as manhattan"},
    {"manhattan, hamming", "unknown heuristic"},
    {"pdb", "must be written as pdb:PARTITION"},
    {"pdb: ", "must be written as pdb:PARTITION"},
    {"pdb(7-8)", "must be written as pdb:PARTITION"},
    {"max", "must be written as max(H, H, ...)"},
    {"max()", "must be written as max("},
    {"max:none", "must be written as max("},
    {"max(none", "must be written as max("},
    {"max(none))", "must be written as max("},
    {"max(none),max(none)", "must be written as max("},
    {"max(none,)", "unknown heuristic ''"},
    {"max(none, 7-8)", "unknown heuristic '7-8'"},
    {"max(auto, none)", "must stand alone"},
};

START_TEST(a_bad_description_is_told_why) { check_refusal(REFUSALS[_i][0], REFUSALS[_i][1]); }
END_TEST

static char *nested(uint32_t depth, uint32_t parts) {
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < depth; i++) g_string_append(text, "max(");
    for (uint32_t i = 0; i < parts; i++) g_string_append(text, i ? ", none" : "none");
    for (uint32_t i = 0; i < depth; i++) g_string_append_c(text, ')');
    return g_string_free(text, FALSE);
}

START_TEST(nesting_and_length_are_capped) {
    g_autoptr(npdb_board) goal = goal_of("0-last", 3, 3);
    g_autofree char *largest = nested(MAX_NESTING, MAX_PARTS), *deep = nested(MAX_NESTING + 1, 1);
    g_autofree char *abyss = nested(100000, 1), *wide = nested(1, MAX_PARTS + 1);
    g_autoptr(Heuristic) heuristic = open_heuristic(largest, goal);
    ck_assert_str_eq(heuristic->name, largest);
    check_refusal(deep, "nested more than 8 deep");
    check_refusal(abyss, "nested more than 8 deep");
    check_refusal(wide, "at most 64");
}
END_TEST

Suite *test_suite(void) {
    TCase *test_case = NULL;
    Suite *suite = lab_suite("descriptions", &test_case);
    tcase_add_loop_test(test_case, a_description_gets_its_standard_spelling, 0, COUNT_OF(SPELLINGS));
    tcase_add_loop_test(test_case, a_bad_description_is_told_why, 0, COUNT_OF(REFUSALS));
    tcase_add_test(test_case, nesting_and_length_are_capped);
    return suite;
}
