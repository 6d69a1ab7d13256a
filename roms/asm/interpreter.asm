; Running lines, and the form of each statement.

; Runs the statement at CH_ADD, and then the line at HL.
        fixed run_line, $0676 - 10
run_line:
        ld (iy+X_PTR+1-SYSVARS),NO_MARKER
        ld (NXTLIN),hl
        hook LINE_START
        call statement
; Goes on with the line at NXTLIN, or shows the report if there is one or the program is over.
; Programs come here with any NXTLIN, and find this address at ERR_SP, so it must follow the call.
; In: SP = ERR_SP + 2. Out, to the statement: PPC, CH_ADD and NXTLIN describe its line.
        entry continue_program, $0676
continue_program:
        call clear_workspace
        res TO_PRINTER,(iy+FLAGS-SYSVARS)
        ld hl,(NXTLIN)
        push hl
        call number_of_line
        ex de,hl
        pop hl
        sbc a,a
        and (iy+ERR_NR-SYSVARS)         ; negative if there is a line and no report
        jp p,show_report
        ld (PPC),de
        call next_item
        ld bc,LINE_HEADER
        add hl,bc
        ld (CH_ADD),hl
        ex de,hl
        call test_break
        jr c,run_line
        ld (iy+ERR_NR-SYSVARS),REPORT_BREAK
        jp show_report

; Reads the edit line's number.
; Out: BC = it, or 0 if there is none; CH_ADD = the text after it.
        block read_line_number
read_line_number:
        ld hl,(E_LINE)
        call point_at
        call read_digits
        call pop_magnitude
        ld hl,-(LAST_LINE + 1)
        jr c,_bad
        add hl,bc
        ret nc
_bad:   fail REPORT_NONSENSE

; Checks the edit line's syntax, as a statement or as the answer to an INPUT.
        block interpret_edit_line
interpret_edit_line:
        bit INPUT_MODE,(iy+FLAGX-SYSVARS)
        jp nz,input_answer
        call read_line_number
; Checks or runs the statement at CH_ADD, which may be empty.
        rare statement, $0CC4
statement:
        hook STATEMENT
        rst current_code
        cp NEWLINE
        ret z
        ld e,a
        rst next_code
        ld a,e
        sub T_LPRINT
        jr c,_wrong
        ld e,a
        ld d,0
        ld hl,statements
        add hl,de
        add hl,de
        add hl,de
        ld e,(hl)
        inc hl
        ld a,(hl)
        ld b,a
        and ADDRESS_BITS
        ld d,a
        push de
        inc hl
        ld l,(hl)
        ld h,high IN_SAVE
        ld (T_ADDR),hl
        rst current_code
; Each form leaves the operands on the calculator stack and returns into the routine, or past it
; while checking syntax. Here and in the routines, a word that is pushed only to be popped puts SP
; where USR is to find it (see expression).
        sla b
        jr c,_numbers
        sla b
        jr c,_end
        ret p                           ; OWN_FORM
        call expression
        bit NUMERIC,(iy+FLAGS-SYSVARS)
        jp z,only_if_running            ; whatever follows is ignored, as on the Sinclair ROM
_wrong: fail REPORT_NONSENSE
_numbers:
        sla b
        jr c,_optional
        jp p,_last
        call numeric_expression
        ld c,COMMA
        call expect
        inc (iy+T_ADDR-SYSVARS)
        inc (iy+T_ADDR-SYSVARS)
_last:  call numeric_expression
_check: ld a,(T_ADDR)                   ; a program that USR has loaded is not to start
        cp low IN_SAVE
        jr z,_wrong
_end:   jp end_of_statement
_optional:
        cp NEWLINE
        jr nz,_given
        call _zero
        jr _end
_given: pop hl
        push hl
        push hl
        call numeric_expression
        pop hl
        ex (sp),hl
        jr _check
_zero:  rst only_if_running
        xor a
        jp push_byte

; A statement's form is kept in the spare bits of its routine's address.
ADDRESS_BITS    equ %00011111
OWN_FORM        equ %00000000   ; the routine reads its operands itself
ONE_STRING      equ %00100000
NO_OPERAND      equ %01000000
ONE_NUMBER      equ %10000000
TWO_NUMBERS     equ %10100000
OPTIONAL_NUMBER equ %11000000

; A statement's routine, its form, and the low byte of T_ADDR while its first operand is worked out.
usage   macro routine, form, place
        dw routine + HIGH_BYTE * (form)
        if nul place
        db IN_RAND
        else
        db place
        endif
        endm

; The statements, in the order of their keywords.
        block statements
statements:
        usage lprint_statement, OWN_FORM, $B5
        usage llist_statement, OPTIONAL_NUMBER, $B8
        usage stop_statement, NO_OPERAND
        usage slow, NO_OPERAND
        usage fast, NO_OPERAND
        usage new_statement, NO_OPERAND
        usage scroll_statement, NO_OPERAND
        usage cont_statement, NO_OPERAND
        usage dim_statement, OWN_FORM, $72
        usage rem_statement, OWN_FORM
        usage for_statement, OWN_FORM, $61
        usage goto_statement, ONE_NUMBER, $4C
        usage gosub_statement, ONE_NUMBER, $55
        usage input_statement, OWN_FORM, $6E
        usage load_statement, ONE_STRING, $8A
        usage list_statement, OPTIONAL_NUMBER, $7E
        usage let_statement, OWN_FORM, $49
        usage pause_statement, ONE_NUMBER, $A8
        usage next_statement, OWN_FORM
        usage poke_statement, TWO_NUMBERS, $81
        usage print_statement, OWN_FORM, $6B
        usage plot_statement, TWO_NUMBERS, $99
        usage run_statement, OPTIONAL_NUMBER, $7B
        usage save_statement, ONE_STRING, low IN_SAVE
        usage rand_statement, OPTIONAL_NUMBER, IN_RAND
        usage if_statement, OWN_FORM, $50
        usage clear_screen, NO_OPERAND
        usage plot_statement, TWO_NUMBERS, $9F
        usage clear_variables, NO_OPERAND
        usage return_statement, NO_OPERAND
        usage copy_statement, NO_OPERAND

; POKE address, byte. A negative byte counts back from 256.
        block poke_statement
        rare poke_statement, $0E92
poke_statement:
        call pop_byte
        jp c,out_of_range
        jr z,_store
        neg
_store: push af
        call pop_integer
        pop af
        ld (bc),a
        ret

; RAND n: sets SEED to n, or to FRAMES if n is 0.
        block rand_statement
        rare rand_statement, $0E6C
rand_statement:
        call pop_integer
        or b
        jr nz,_set
        ld bc,(FRAMES)
_set:   ld (SEED),bc
rem_statement:
        ret
