#include "syntax/option.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool option_read(const Option *option, const char *text, OptionValue *value) {
    *value = (OptionValue){.given = text != NULL};
    const char *source = text ? text : option->fallback;
    return !source || option->read(option, source, value);
}

static __attribute__((format(printf, 2, 0))) void set_text(OptionValue *value, const char *format, va_list arguments) {
    char *text;
    if (vasprintf(&text, format, arguments) < 0) text = NULL;
    free(value->text);
    value->text = text;
}

bool option_accept(OptionValue *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_text(value, format, arguments);
    va_end(arguments);
    return value->text != NULL;
}

bool option_refuse(OptionValue *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_text(value, format, arguments);
    va_end(arguments);
    return false;
}
