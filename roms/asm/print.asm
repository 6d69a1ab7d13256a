; PRINT, LPRINT, PLOT and UNPLOT.

ZONE_WIDTH      equ COLUMNS / 2

; LPRINT items.
        entry_block lprint_statement, $0ACB
lprint_statement:
        set TO_PRINTER,(iy+FLAGS-SYSVARS)
; PRINT items.
        entry print_statement, $0ACF
print_statement:
        rst current_code
        cp NEWLINE
        jr z,_end_row
_item:  call _separator
        sub T_AT
        cp T_TAB + 1 - T_AT
        jr c,_move
        call expression
        call print_value
        jr _after
_move:  call move_item
_after: rst current_code
        call _separator
_end_row:
        call end_of_statement
        ld a,NEWLINE
        rst print_character
        ret
; Returns only if A is not a separator.
_separator:
        cp SEMICOLON
        jr z,_separated
        cp COMMA
        ret nz
        call print_comma
_separated:
        pop hl
        rst next_code
        cp NEWLINE
        jr nz,_item
        ret

; Pops the last value and prints it.
        block print_value
        rare print_value, $0B55
print_value:
        rst only_if_running
        bit NUMERIC,(iy+FLAGS-SYSVARS)
        jp nz,print_number
        call pop_entry
        jp print_string

; Carries out the AT or TAB at CH_ADD. In: A = 0 for AT.
        block move_item
move_item:
        and a
        jr nz,_tab
        rst next_code
        call numeric_expression
        ld c,COMMA
        call expect_number
        rst only_if_running
        call pop_two_bytes
        ld a,b
        ld b,c
        ld c,a
        jp print_at
_tab:   rst next_code
        call numeric_expression
        rst only_if_running
        call pop_positive_byte
        and COLUMNS - 1
        jr tab_to

; Prints a space, and moves on to the middle or the end of the row.
print_comma:
        rst only_if_running
        set AFTER_SPACE,(iy+FLAGS-SYSVARS)
        xor a
        rst print_character
        call print_column
        add a,ZONE_WIDTH - 1
        and -ZONE_WIDTH
        cp COLUMNS
        jr c,tab_to
        bit TO_PRINTER,(iy+FLAGS-SYSVARS)
        jr nz,tab_to
        ld (iy+S_POSN-SYSVARS),LEFT_EDGE - COLUMNS      ; the row counts as full, but stays short
        ld hl,(DF_CC)
        call past_row
        dec hl
        ld (DF_CC),hl
        ret
; Moves on to column A, in the next row if it has been passed.
tab_to: ld c,a
        call print_column
        ld b,a
        ld a,c
        cp b
        ld a,NEWLINE
        call c,print_character
        set AFTER_SPACE,(iy+FLAGS-SYSVARS)
        ld b,(iy+S_POSN+1-SYSVARS)
        jp move_to_column

; Out: A = the column of the print position, 32 after a full row. Keeps BC.
print_column:
        bit TO_PRINTER,(iy+FLAGS-SYSVARS)
        jp nz,printer_column
        ld a,LEFT_EDGE
        sub (iy+S_POSN-SYSVARS)
        ret

; Pops a number and prints it.
        block print_number
        rare print_number, $15DB
print_number:
        call format_number
_digit: ld a,(de)
        inc de
        rst print_character
        dec c
        jr nz,_digit
        ret

; A block graphic's code has a bit for each black quarter, but if the bottom right one is black
; it is the inverse of the opposite pattern.
PLOT_HEIGHT     equ 2 * (ROWS - LOWER_ROWS)
BOTTOM_RIGHT    equ %1000
NOT_QUARTERS_BIT equ 3          ; set in the codes of the greys and the first symbols
QUARTERS        equ %1111

; PLOT or UNPLOT x, y.
        entry_block plot_statement, $0BAF
plot_statement:
        call pop_two_bytes
; Blackens or whitens a quarter of a cell, as T_ADDR says. In: B = y, C = x.
; Out: BC = the cell's position, as in S_POSN.
        entry plot, $0BB2
        ld (COORDS),bc
        entry plot_unnoted, $0BB6
        ld a,PLOT_HEIGHT - 1
        sub b
        jp c,out_of_range
        ld e,TOP_LEFT
        rra
        ld b,a
        jr nc,_column
        ld e,BOTTOM_LEFT
_column:
        srl c
        jr nc,_cell
        sla e
_cell:  call print_at
        ld a,(hl)
        and a
        jp p,_quarters
        xor INVERSE | QUARTERS
_quarters:
        cp QUARTERS + 1
        jr nc,_blank
        bit NOT_QUARTERS_BIT,(hl)
        jr z,_mix
_blank: xor a
_mix:   ld c,a
        ld a,(T_ADDR)
        sub PLOTTING_FROM
        cp PLOTTING_COUNT
        sbc a,a
        xor c
        and e
        xor c
        cp BOTTOM_RIGHT
        jr c,_print
        xor INVERSE | QUARTERS
_print: ld bc,(S_POSN)
        rst print_character
        ret
