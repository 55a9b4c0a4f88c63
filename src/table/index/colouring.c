#include "table/index/colouring.h"

#include <math.h>

double colouring_entries(Shape shape, const uint32_t *sizes, uint32_t colours) {
    double entries = shape.width + shape.height;
    for (uint32_t colour = 0, placed = 0; colour < colours; colour++)
        for (uint32_t tile = 1; tile <= sizes[colour]; tile++) entries = round(entries * ++placed / tile);
    return entries;
}

static void fill_ranks(Colouring *colouring) {
    for (uint32_t places = 0; places <= MAX_TABLE_CELLS; places++) {
        colouring->choose[places][0] = 1;
        for (uint32_t tiles = 1; tiles <= MAX_COLOUR_TILES && places; tiles++)
            colouring->choose[places][tiles] =
                colouring->choose[places - 1][tiles - 1] + colouring->choose[places - 1][tiles];
    }
    for (uint32_t row = 0; row < COUNT_OF(colouring->byte_ranks); row++)
        for (uint32_t byte = 0; byte < 256; byte++)
            for (uint32_t left = byte, tiles = row ? row : 1; left; left &= left - 1)
                colouring->byte_ranks[row][byte] +=
                    (uint16_t)colouring->choose[lowest_bit(left) + (row ? 8 : 0)][tiles++];
}

void colouring_init(Colouring *colouring, Shape shape, const uint32_t *sizes, uint32_t colours) {
    *colouring = (Colouring){
        .cells = shape_cells(shape), .colours = colours, .line_length = {shape.width, shape.height}, .sequences = 1};
    fill_ranks(colouring);
    for (uint32_t colour = 0, left = colouring->cells - 1; colour + 1 < colours; left -= sizes[colour++]) {
        colouring->sizes[colour] = sizes[colour];
        colouring->sequences *= colouring->radixes[colour] = colouring->choose[left][sizes[colour]];
    }
    colouring->first_entry[BY_COLUMNS] = colouring->sequences * shape.height;
    colouring->entries = colouring->sequences * (shape.height + shape.width);
    for (Half half = BY_ROWS; half < HALF_COUNT; half++)
        for (uint32_t cell = 0; cell < colouring->cells; cell++) {
            const uint32_t place = symmetry_cell(half == BY_ROWS ? 0 : TRANSPOSE, shape, cell);
            colouring->place_of[half][cell] = (uint8_t)place;
            colouring->cell_at[half][place] = (uint8_t)cell;
            colouring->line_of[half][place] = (uint8_t)(place / colouring->line_length[half]);
        }
}

uint64_t colouring_rank(const Colouring *colouring, Half half, const uint8_t *colours) {
    uint64_t places[BLANK_COLOUR + 1] = {0};
    for (uint32_t place = 0; place < colouring->cells; place++) places[colours[place]] |= bit_at(place);
    uint64_t taken = places[BLANK_COLOUR], rank = colouring->line_of[half][lowest_bit(taken)];
    for (uint32_t colour = 0; colour + 1 < colouring->colours; taken |= places[colour++]) {
        rank *= colouring->radixes[colour];
        uint32_t tiles = 0;
        for (uint64_t left = places[colour]; left; left &= left - 1)
            rank += colouring->choose[count_bits_below(~taken, lowest_bit(left))][++tiles];
    }
    return colouring->first_entry[half] + rank;
}

/* From the last colour to the first, each is merged into the sequence of those after it. */
uint32_t colouring_unrank(const Colouring *colouring, Half half, uint64_t entry, uint8_t *colours) {
    uint64_t rank = entry - colouring->first_entry[half];
    uint32_t length = colouring->cells - 1;
    for (uint32_t colour = 0; colour + 1 < colouring->colours; colour++) length -= colouring->sizes[colour];
    memset(colours, (int)colouring->colours - 1, length);
    for (uint32_t colour = colouring->colours - 1; colour-- > 0; rank /= colouring->radixes[colour]) {
        uint64_t digit = rank % colouring->radixes[colour];
        length += colouring->sizes[colour];
        for (uint32_t place = length, tiles = colouring->sizes[colour]; tiles && place-- > 0;) {
            const bool here = colouring->choose[place][tiles] <= digit;
            digit -= here * colouring->choose[place][tiles];
            colours[place] = here ? (uint8_t)colour : colours[place - tiles];
            tiles -= here;
        }
    }
    const uint32_t blank = (uint32_t)rank * colouring->line_length[half];
    memmove(colours + blank + 1, colours + blank, length - blank);
    colours[blank] = BLANK_COLOUR;
    return blank;
}
