; The ZX Printer. LPRINT collects a row in PRBUFF.

MOTOR_OFF       equ %00000100
PRBUFF_END      equ PRBUFF + COLUMNS
COPY_ROWS       equ ROWS - LOWER_ROWS

; Gives the position in the printer's buffer. Out: A = column, HL = address. Keeps BC, DE.
        block printer_column
printer_column:
        ld a,(PR_CC)
        and ~(1 << BUFFER_EMPTY)
        ld l,a
        ld h,high PRBUFF
        sub low PRBUFF
        ret

; Moves that position to column C. Keeps BC, DE.
        block move_in_buffer
move_in_buffer:
        ld a,low PRBUFF
        add a,c
        ld (PR_CC),a
        ret

; Adds the character in E to the printer's buffer, first printing that if it is full.
        block buffer_character
buffer_character:
        ld a,e
        cp NEWLINE
        jr z,print_buffer
        push af
        call printer_column
        cp COLUMNS
        call nc,print_buffer
        pop af
        ld (hl),a
        inc hl
        ld (iy+PR_CC-SYSVARS),l
        ret

; Prints the buffer and empties it. Out: HL = PRBUFF.
        rare print_buffer, $0871
print_buffer:
        ld hl,PRBUFF
        ld d,1
; Prints D rows of characters from HL, each ended by NEWLINE. Without a printer, does nothing.
        rare print_rows, $0876
print_rows:
        call display_off
_row:   ld e,0                          ; scan line
_line:  push hl
        xor a
        out (PORT_PRINTER),a
_edge:  call test_break
        jr nc,_break
        in a,(PORT_PRINTER)
        add a,a
        jp m,_absent
        jr nc,_edge
        ld b,COLUMNS
_cell:  push bc
        ld a,(hl)
        cp NEWLINE
        ld c,0
        jr z,_dots
        inc hl
        push hl
        ld c,a
        and GLYPH_MASK
        ld h,high (FONT_ADDRESS / 2)
        add a,a
        add a,a
        add a,a
        rl h
        or e
        ld l,a
        rl c
        sbc a,a
        xor (hl)
        ld c,a
        pop hl
_dots:  ld b,BYTE_BITS
_dot:   in a,(PORT_PRINTER)
        rra
        jr nc,_dot
        ld a,c
        and TOP_MASK
        out (PORT_PRINTER),a
        rlc c
        djnz _dot
        pop bc
        djnz _cell
_last:  in a,(PORT_PRINTER)             ; give the last dot its full width
        rra
        jr nc,_last
        inc hl
        ex (sp),hl
        pop bc
        inc e
        ld a,e
        cp GLYPH_HEIGHT
        jr c,_line
        ld h,b
        ld l,c
        dec d
        jr nz,_row
        jr _stop
_break: call _stop
        fail REPORT_BREAK
_absent:
        pop hl
_stop:  ld a,MOTOR_OFF
        out (PORT_PRINTER),a
        call resume_display
        jp empty_printer_buffer

; Fills the printer's buffer with spaces. Out: HL = PRBUFF. Keeps C, DE.
        block empty_printer_buffer
        rare empty_printer_buffer, $08E2
empty_printer_buffer:
        ld hl,PRBUFF_END
        ld (hl),NEWLINE
        ld b,COLUMNS
_blank: dec hl
        ld (hl),SPACE
        djnz _blank
        ld (iy+PR_CC-SYSVARS),low (PRBUFF | 1 << BUFFER_EMPTY)
        ret

; COPY: prints the upper screen.
        entry_block copy_statement, $0869
copy_statement:
        ld d,COPY_ROWS
; The same with D rows.
        entry copy_rows, $086B
        ld hl,(D_FILE)
        inc hl
        jp print_rows
