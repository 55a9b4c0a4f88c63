#include "output/amounts.h"

#include <glib.h>
#include <inttypes.h>

Amount amount_count(uint64_t count) {
    Amount amount;
    if (count < 1000)
        g_snprintf(amount.text, sizeof amount.text, "%" PRIu64, count);
    else
        g_snprintf(amount.text, sizeof amount.text, "%s,%03" PRIu64, amount_count(count / 1000).text, count % 1000);
    return amount;
}

Amount amount_of(uint64_t count, const char *noun) {
    Amount amount;
    g_snprintf(amount.text, sizeof amount.text, "%s %s%s", amount_count(count).text, noun, count == 1 ? "" : "s");
    return amount;
}

Amount amount_decimal(double number, unsigned places) {
    Amount amount;
    const char format[] = {'%', '.', (char)('0' + places), 'f', '\0'};
    g_ascii_formatd(amount.text, sizeof amount.text, format, number);
    return amount;
}

static Amount three_digits(double number, const char *unit) {
    Amount amount = amount_decimal(number, number < 9.995 ? 2 : number < 99.95);
    g_strlcat(amount.text, unit, sizeof amount.text);
    return amount;
}

/* The units are a thousand times apart, and NULL ends them. */
static Amount in_thousands(double number, const char *const *units) {
    if (number < 999.5) {
        Amount amount = amount_decimal(number, 0);
        g_strlcat(amount.text, *units, sizeof amount.text);
        return amount;
    }
    for (; number >= 999.5 && units[1]; units++) number /= 1000;
    return three_digits(number, *units);
}

Amount amount_rough(double count) {
    return in_thousands(count, (const char *const[]){"", " k", " M", " G", " T", " P", NULL});
}

Amount amount_bytes(uint64_t bytes) {
    return in_thousands((double)bytes, (const char *const[]){" B", " kB", " MB", " GB", " TB", NULL});
}

Amount amount_seconds(double seconds) {
    if (seconds < 1) return three_digits(seconds * 1000, " ms");
    if (seconds < 600) return three_digits(seconds, " s");
    if (seconds >= 2 * 86400) return three_digits(seconds / 86400, " days");
    Amount amount;
    const unsigned whole = (unsigned)seconds;
    if (whole < 3600)
        g_snprintf(amount.text, sizeof amount.text, "%u min %02u s", whole / 60, whole % 60);
    else
        g_snprintf(amount.text, sizeof amount.text, "%u h %02u min", whole / 3600, whole / 60 % 60);
    return amount;
}

Amount amount_number(double number) {
    return number == (double)(uint64_t)number ? amount_count((uint64_t)number) : amount_decimal(number, 4);
}
