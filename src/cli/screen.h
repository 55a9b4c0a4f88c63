/* The terminal of `npdb play`. Only this part needs ncurses. */
#ifndef NPDB_CLI_SCREEN_H
#define NPDB_CLI_SCREEN_H

#include "cli/game.h"

typedef struct Screen Screen;

/* Takes over the terminal, unless there is none or it is too small for the game's board. With arrows_move_tiles, an
 * arrow says where a tile goes and not the blank. */
Screen *screen_open(const Game *game, bool arrows_move_tiles, GError **error);

/* Gives the terminal back as it was. */
void screen_close(Screen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screen, screen_close)

void screen_draw(const Screen *screen, const Game *game);

typedef enum { KEY_KIND_NONE, KEY_KIND_MOVE, KEY_KIND_LINE, KEY_KIND_CLICK, KEY_KIND_OTHER } KeyKind;

typedef struct {
    KeyKind kind;
    char letter;   /* the blank's move, or any other key in lower case */
    uint32_t cell; /* that was clicked */
} Key;

/* Waits at most so long. */
Key screen_key(Screen *screen, const Game *game, int milliseconds);

#endif
