; Writing in the display file. A row is up to 32 characters and a NEWLINE; short rows grow as
; they are written to. A position is B = TOP_ROW - row, C = LEFT_EDGE - column, as in S_POSN.

FULL_SCREEN_RAMTOP equ $4D00    ; with less memory than this, cleared rows are left empty

; Prints the character or NEWLINE in A, on the screen or the printer. Keeps AF, BC, DE, HL.
        entry_block print_character, print_character
        rare print_any, $07F1
        rare print_any_too, $07F5
        push af
        push bc
        push de
        push hl
        jp print_saved

; The rest of print_character, for which there is no room before the next restart.
        block print_saved
print_saved:
        call put_character
        jp restore_registers

; As print_character, but keeps no register.
        entry_block put_character, $0808
put_character:
        ld e,a
        ld hl,FLAGS
        and a
        jr z,_route
        cp NEWLINE
        jr z,_route
        res AFTER_SPACE,(hl)
_route: bit TO_PRINTER,(hl)
        jp nz,buffer_character
_place: ld bc,(S_POSN)
        call check_present_row
        ld a,e
        cp NEWLINE
        jr z,_newline
        ld hl,(DF_CC)
        dec c
        jr nz,_write
        ld a,(hl)                       ; a program may have poked S_POSN, or made a longer row
        cp NEWLINE
        jr nz,_write
        call _next_row
        jr _place
_write: ld (S_POSN),bc
        call make_cell
        ld (hl),e
        inc hl
        ld (DF_CC),hl
        ret
_newline:
        set AFTER_SPACE,(hl)
_next_row:
        dec b
        jp locate_row

; Moves the print position to row B, column C. The printer heeds only the column. Keeps E.
        entry_block print_at, $08F5
print_at:
        ld a,ROWS - 1
        sub b
        jp c,out_of_range
        inc a
        ld b,a
        call check_row
        ld a,c
        cp COLUMNS
        jp nc,out_of_range
; The same, with B as in S_POSN.
move_to_column:
        bit TO_PRINTER,(iy+FLAGS-SYSVARS)
        jp nz,move_in_buffer
        call check_present_row
        ld a,LEFT_EDGE
        sub c
        ld c,a
        jr locate
; Moves the print position to the start of row B. Out: as locate.
locate_row:
        ld c,LEFT_EDGE
; Moves the print position to BC, lengthening the row if need be.
; Out: HL = DF_CC, BC = 0, D = the old C, A = NEWLINE. Programs rely on these after CLS, SCROLL and
; PRINT AT, which end here. Keeps E.
        entry locate, $0918
locate: ld (S_POSN),bc
        push bc
        ld d,b
        inc d
        ld hl,(VARS)
        dec hl
        ld a,NEWLINE
_row:   ld b,a                          ; any count that is long enough
        cpdr
        dec d
        jr nz,_row
        inc hl
        inc hl
        pop bc
        ld a,LEFT_EDGE + 1
        sub c
        ld b,a
        ld d,c
        ld c,0
_cell:  ld (DF_CC),hl
        ld a,NEWLINE
        dec b
        ret z
        call make_cell
        inc hl
        jr _cell

; If the row ends at HL, adds a space to it there. Keeps BC, DE, HL.
        block make_cell
make_cell:
        ld a,(hl)
        cp NEWLINE
        ret nz
        push bc
        push de
        call open_byte
        ld (hl),SPACE
        pop de
        pop bc
        ret

; As check_row, for the row that is being printed on. It still serves if a POKE of DF_SZ has
; since put it deep in the lower screen.
        block check_row
check_present_row:
        ld a,b
        and a
        jr z,check_row
        cp (iy+DF_SZ-SYSVARS)
        ret nz
; Stops with report 5 unless row B is in the upper screen. Keeps BC, DE, HL.
check_row:
        ld a,(DF_SZ)
        cp b
        ret c
        rare screen_full, $0835
        fail REPORT_SCREEN_FULL

; CLS. Games that clear the screen for each move are paced by it, so it takes about as long as
; on the Sinclair ROM. Keeps E.
CLEAR_PACE      equ 16
        entry_block clear_screen, $0A2A
clear_screen:
        ld b,TOP_ROW
; Clears the bottom B rows, and moves the print position to the first of them. Keeps E.
        entry clear_rows, $0A2C
clear_rows:
        push de
        push bc
        call locate_row
        pop bc
        push bc
_row:   push bc
        ld a,(RAMTOP + 1)
        cp high FULL_SCREEN_RAMTOP
        jr c,_trim
        ld b,COLUMNS
_cell:  call make_cell
        ld (hl),SPACE
        inc hl
        ld a,CLEAR_PACE
_pace:  dec a
        jr nz,_pace
        djnz _cell
_trim:  call delete_to_newline
        inc hl
        pop bc
        djnz _row
        pop bc
        pop de
        jp locate_row

; Deletes from HL up to the next NEWLINE. Keeps HL.
        block delete_to_newline
delete_to_newline:
        ld a,NEWLINE
        cp (hl)
        ret z
        call past_row
        dec hl
        jp delete_range

; Out: DE = the old HL, HL = past the next NEWLINE.
        block past_row
past_row:
        ld d,h
        ld e,l
        ld a,NEWLINE
        ld b,a                          ; any count that is long enough
        cpir
        ret

; SCROLL: drops the top row, and moves the print position to a new, empty row at the bottom of
; the upper screen.
        entry_block scroll_statement, $0C0E
scroll_statement:
        ld b,(iy+DF_SZ-SYSVARS)
        push bc
        call locate_row
        dec hl
        call open_byte                  ; doubles the NEWLINE
        ld hl,(D_FILE)
        inc hl
        call past_row
        call delete_range
        pop bc
        inc b
        jp locate_row

; Prints the digit in A. Out: E = DIGIT_0. Keeps BC, D, HL.
        entry_block print_digit, $07EB
print_digit:
        ld e,DIGIT_0
        add a,e
        entry print_shown, $07EE
        rst print_character
        ret

; Prints one decimal digit of HL.
; In: BC = minus its power of ten; E = what stands for a leading zero, or NO_FILLER.
; Out: HL = the remainder, E = DIGIT_0 once a digit has been printed. Keeps BC, D.
; Given minus the power, there is no sensible way but to count additions of it.
NO_FILLER       equ $FF
        block print_place
        rare print_place, $07E1
print_place:
        xor a
_count: add hl,bc
        inc a
        jr c,_count
        sbc hl,bc
        dec a
        jp nz,print_digit
        or e
        ret m
        rst print_character
        ret

; Prints HL as four places, of which the first is a letter from 10000 up and the last is never
; a filler. Each comes from the thousands, as the rest is multiplied by ten.
; In: E as for print_place.
NUMBER_COLUMNS  equ 4
        block print_line_number
print_line_number:
        ld d,NUMBER_COLUMNS
_place: ld bc,-RADIX * RADIX * RADIX
        dec d
        jr nz,_print
        ld e,DIGIT_0
_print: call print_place
        add hl,hl
        ld b,h
        ld c,l
        add hl,hl
        add hl,hl
        add hl,bc
        inc d
        dec d
        jr nz,_place
        ret

; Prints BC as a line number with no filler, or 0 if it is negative, as for a typed command.
; Keeps DE, HL.
        block print_word
        rare print_word, $0A98
print_word:
        push de
        push hl
        ld hl,0
        bit TOP_BIT,b
        jr nz,_print
        add hl,bc
_print: ld e,NO_FILLER
        call print_line_number
        pop hl
        pop de
        ret
