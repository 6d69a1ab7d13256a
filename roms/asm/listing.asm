; Showing program lines.

; LLIST n.
        entry_block llist_statement, $072C
llist_statement:
        set TO_PRINTER,(iy+FLAGS-SYSVARS)
; LIST n: makes n the current line, and lists from there.
        entry list_statement, $0730
list_statement:
        call pop_integer
; The same with BC.
        entry list_lines, $0733
        ld a,b
        and END_OF_PROGRAM - 1
        ld h,a
        ld l,c
        ld (E_PPC),hl
; Lists from line number HL to the end of the program. T_ADDR follows the line being listed.
        rare list_from, $073B
        call find_line
; The same from the line at HL.
        rare list_from_line, $073E
list_from_line:
        ld a,(hl)
        cp END_OF_PROGRAM
        ret nc
        ld bc,(E_PPC)
        call is_line
        push af
        push hl
        call print_number_of_line
        pop hl
        pop af
        ld a,INVERSE + GREATER
        jr z,_mark
        xor a
_mark:  rst print_character
        set AFTER_SPACE,(iy+FLAGS-SYSVARS)
        ld de,LINE_HEADER
        add hl,de
        call list_text
        jr list_from_line

; Prints the number of the line at HL in four columns, and leaves it in T_ADDR.
        block print_number_of_line
print_number_of_line:
        call number_of_line
        ld (T_ADDR),hl
        ld e,SPACE
        jp print_line_number

; In: HL = a line. Out: HL = its number; carry clear if this is the end of the program.
; Keeps BC, DE.
        block number_of_line
number_of_line:
        ld a,(hl)
        inc hl
        ld l,(hl)
        ld h,a
        cp END_OF_PROGRAM
        ret

; Prints a line's text and its NEWLINE, with the cursor and the syntax error marker. Where it
; meets the cursor it sets LETTER_MODE. CH_ADD follows the text if the display file grows.
; In: HL = the text. Out: HL = past the NEWLINE.
        block list_text
list_text:
        ld (CH_ADD),hl
_keyword:
        ld c,LETTER + 'K'               ; the cursor, if it were to come next
_next:  ld hl,(CH_ADD)
        ld de,(X_PTR)
        ld a,INVERSE + LETTER + 'S'
        and a
        sbc hl,de
        call z,print_character
        ld hl,(CH_ADD)
        call step_over_code
        ld (CH_ADD),hl
        jr z,_next
        cp CURSOR
        jr z,_cursor
        cp NEWLINE
        jp z,print_character
        ld b,a
        call print_code
        ld a,b
        cp LETTER_A
        jr c,_next
        cp T_THEN
        jr z,_keyword
        ld c,LETTER + 'L'
        jr _next
_cursor:
        res LETTER_MODE,(iy+FLAGS-SYSVARS)
        bit INPUT_MODE,(iy+FLAGX-SYSVARS)
        jr z,_letter
        ld c,LETTER + 'L'
_letter:
        ld a,c
        cp LETTER + 'K'
        jr z,_mode
        set LETTER_MODE,(iy+FLAGS-SYSVARS)
_mode:  ld b,(iy+MODE-SYSVARS)
        inc b
        dec b
        jr z,_show
        ld a,LETTER + 'G'
        djnz _show
        dec a                           ; F
_show:  or INVERSE
        ld d,(iy+FLAGS-SYSVARS)         ; the cursor does not affect the spacing of keywords
        rst print_character
        ld (iy+FLAGS-SYSVARS),d
        jr _next

; Steps HL over one code of a line, or over a literal's hidden value.
; Out: A = the code; zero flag if it was a hidden value. Keeps BC.
        block step_over_code
step_over_code:
        ld a,(hl)
        inc hl
        cp NUMBER_MARK
        ret nz
        ld de,NUMBER_SIZE
        add hl,de
        ret
