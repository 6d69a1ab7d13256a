; Reading BASIC text at CH_ADD. The same code checks syntax and runs; RUNNING says which.

; Gives the code at CH_ADD, first skipping spaces and the cursor.
; Out: A, HL = CH_ADD. Keeps BC, DE.
        entry_block current_code, current_code
        ld hl,(CH_ADD)
        dec hl
        jr skip_blanks

; The same, after stepping over one code.
        entry_block next_code, next_code
        ld hl,(CH_ADD)
        jr skip_blanks

; While checking syntax, returns from the caller. Keeps carry and all registers.
        fixed only_if_running, only_if_running
        bit RUNNING,(iy+FLAGS-SYSVARS)
        ret nz
        inc sp
        inc sp
        ret

; Sets CH_ADD to HL + 1. Out: A = the code there, HL = CH_ADD. Keeps BC, DE.
        entry_block point_after, $004C
point_after:
        inc hl
; The same with HL itself.
        entry point_at, $004D
point_at:
        ld (CH_ADD),hl
        ld a,(hl)
        ret
; As next_code, from HL.
skip_blanks:
        call point_after
        and a
        jr z,skip_blanks
        cp CURSOR
        jr z,skip_blanks
        ret

; Steps over a closing bracket, as expect does.
        block expect_close
expect_close:
        ld c,CLOSE
; Steps over the code in C, which must be next. Out: as next_code. Keeps BC, DE.
expect: rst current_code
        cp c
        jr nz,nonsense
        rst next_code
        ret

; Evaluates a numeric expression that follows the code in C.
expect_number:
        call expect
        jp numeric_expression

; While checking syntax, checks that the text ends here and returns from the caller. A running
; statement ignores whatever follows it, which protected programs rely on; then this keeps
; carry and all registers.
end_of_statement:
        bit RUNNING,(iy+FLAGS-SYSVARS)
        ret nz
        rst current_code
        cp NEWLINE
        pop hl
        ret z
        rare nonsense, $0D9A
nonsense:
        fail REPORT_NONSENSE

; Out: carry if A is a letter or a digit. Keeps all registers.
        block is_alphanumeric
        rare is_alphanumeric, $14D2
is_alphanumeric:
        call is_digit
        ret c
; Out: carry if A is a letter. Keeps all registers.
        rare is_letter, $14CE
is_letter:
        cp LETTER_A
        ccf
        ret nc
        cp LETTER_A + LETTERS
        ret

; Out: carry if A is a digit. Keeps all registers.
        block is_digit
is_digit:
        cp DIGIT_0
        ccf
        ret nc
        cp DIGIT_0 + RADIX
        ret
