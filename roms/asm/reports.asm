; Reports.

; Stops with the report whose ERR_NR follows the RST. Does not return.
        entry_block stop_with_report, stop_with_report
        pop hl
        ld a,(hl)
        ld (ERR_NR),a
        jp abandon

; Drops whatever was being done, and returns to the address at ERR_SP.
        block abandon
abandon:
        ld sp,(ERR_SP)
        ld hl,(STKBOT)
        ld (STKEND),hl
        res TO_PRINTER,(iy+FLAGS-SYSVARS)
        jp resume_display

; Stops with report D if BREAK is down. Keeps BC, DE, HL.
        fixed stop_on_break, $03A6 - 4
stop_on_break:
        call test_break
        ret c
        entry break, $03A6
        rare printer_break, $0885
break:  fail REPORT_BREAK

; STOP.
        block stop_statement
        rare stop_statement, $0CDC
stop_statement:
        fail REPORT_STOP

; Stops with report 2.
        block no_variable
        rare no_variable, $0D4B
no_variable:
        fail REPORT_NO_VARIABLE

; Shows ERR_NR and PPC on the bottom row, notes the line for CONT, and enters the editor.
; ERR_NR keeps the code until the next key.
; In: SP = ERR_SP + 2. It is not reloaded, since a driver may have pointed ERR_SP at a handler.
        entry_block show_report, $06B5
show_report:
        bit BUFFER_EMPTY,(iy+PR_CC-SYSVARS)
        call z,print_buffer
        call empty_edit_line
        ld (FLAGX),a
        ld (FLAGS),a
        ld (DF_SZ),a
        ld b,1
        call locate_row
        call print_report
        ld (iy+DF_SZ-SYSVARS),LOWER_ROWS
        call reset_debounce
        jp next_key

; Prints the report's code and line, and sets OLDPPC.
        block print_report
print_report:
        ld hl,(PPC)
        ld b,h
        ld c,l
        ld a,(ERR_NR)
        cp REPORT_OK
        jr z,_print
        cp REPORT_STOP
        jr nz,_again
        inc hl
_again: ld (OLDPPC),hl
_print: inc a
        call print_digit
        ld a,SLASH
        rst print_character
        jp print_word
