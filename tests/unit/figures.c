/* Numbers are read and written digit for digit. */
#include "model/figure.h"
#include "support.h"

static const char *shown(struct figure figure)
{
    struct figure_text text;
    return arena_copy(test_arena, figure_format(figure, &text)).text;
}

static void reads_each_style(void **state UNUSED)
{
    static const struct {
        const char *text, *plain;
        unsigned style;
    } cases[] = {
        {"0", "0", 0},
        {"0.050", "0.050", 0},
        {"1.234", "1.234", 0},
        {"9223372036854775807", "9223372036854775807", 0},
        {"0,25", "0.25", FIGURE_DECIMAL_COMMA},
        {"0,250", "0.250", FIGURE_DECIMAL_COMMA},
        {"1,234", "1234", FIGURE_GROUPED},
        {"10'000'000", "10000000", FIGURE_GROUPED},
        {"1.234.567", "1234567", FIGURE_GROUPED},
        {"1,234.50", "1234.50", FIGURE_GROUPED},
        {"1.234,50", "1234.50", FIGURE_GROUPED | FIGURE_DECIMAL_COMMA},
        {"9223372036854775808", "?", FIGURE_OVERFLOW},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct figure figure;
        unsigned style = 0;
        assert_true(figure_parse(span_of(cases[i].text), &figure, &style));
        assert_string_equal(shown(figure), cases[i].plain);
        assert_int_equal(style, cases[i].style);
    }
}

static void refuses_what_is_no_number(void **state UNUSED)
{
    static const char *const cases[] = {"",      ".5",  "5.",  "-1",      "1e5",
                                        "1.2.3", "1 2", "4'2", "12,34,5", "0.0000000000000000001"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct figure figure;
        unsigned style = 0;
        assert_false(figure_parse(span_of(cases[i]), &figure, &style));
    }
}

static void rounds_the_binary_value_as_printf_does(void **state UNUSED)
{
    assert_string_equal(shown(figure_round(0.725, 2)), "0.72");
    assert_string_equal(shown(figure_round(0.005, 2)), "0.01");
    assert_string_equal(shown(figure_round(3.125, 2)), "3.12");
    assert_string_equal(shown(figure_round(-28.57, 1)), "-28.6");
    assert_string_equal(shown(figure_round(1e18, 2)), "?");
}

static void adds_without_wrapping(void **state UNUSED)
{
    assert_string_equal(shown(figure_add(figure_round(0.5, 1), figure_round(0.25, 2))), "0.75");
    assert_string_equal(shown(figure_add(figure_count(INT64_MAX), figure_count(1))), "?");
    assert_string_equal(shown(figure_add(figure_count(INT64_MAX), figure_round(0, 1))), "?");
    assert_string_equal(shown(figure_add(figure_count(1), figure_unknown(0))), "?");
}

static void groups_thousands(void **state UNUSED)
{
    struct figure_text text;
    assert_span_equal(figure_format_grouped(figure_count(999), &text), "999");
    assert_span_equal(figure_format_grouped(figure_count(-1000), &text), "-1,000");
    assert_span_equal(figure_format_grouped(figure_count(INT64_MIN), &text),
                      "-9,223,372,036,854,775,808");
    assert_span_equal(figure_format_grouped((struct figure){0}, &text), "");
}

static void unknown_is_not_exported_as_zero(void **state UNUSED)
{
    assert_false(figure_export(figure_unknown(2)).known);
    assert_string_equal(shown(figure_import(figure_export(figure_round(1.5, 2)))), "1.50");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_style),
        cmocka_unit_test(refuses_what_is_no_number),
        cmocka_unit_test(rounds_the_binary_value_as_printf_does),
        cmocka_unit_test(adds_without_wrapping),
        cmocka_unit_test(groups_thousands),
        cmocka_unit_test(unknown_is_not_exported_as_zero),
    };
    return RUN_TESTS(tests);
}
