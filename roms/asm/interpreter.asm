; Running lines, and the form of each statement.

; Runs the statement at CH_ADD, and then the line at HL.
        fixed run_line, $0676 - 6
run_line:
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
statement:
        rst current_code
        cp NEWLINE
        ret z
        ld (iy+T_ADDR-SYSVARS),IN_STATEMENT
        sub T_LPRINT
        ld e,a
        sbc a,a
        ld d,a
        rst next_code
        inc d
        jp z,nonsense
        dec d
        ld hl,statements
        add hl,de
        add hl,de
        add hl,de
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push bc
        ld e,(hl)
        ld hl,forms
        add hl,de
        jp (hl)

; A statement's routine and its form.
usage   macro routine, form
        dw routine
        db form - forms
        endm

; The statements, in the order of their keywords.
        block statements
statements:
        usage lprint_statement, own_form
        usage llist_statement, optional_number_form
        usage stop_statement, bare_form
        usage slow, bare_form
        usage fast, bare_form
        usage new_statement, bare_form
        usage scroll_statement, bare_form
        usage cont_statement, bare_form
        usage dim_statement, own_form
        usage rem_statement, own_form
        usage for_statement, own_form
        usage goto_statement, number_form
        usage gosub_statement, number_form
        usage input_statement, own_form
        usage load_statement, string_form
        usage list_statement, optional_number_form
        usage let_statement, own_form
        usage pause_statement, number_form
        usage next_statement, own_form
        usage poke_statement, two_numbers_form
        usage print_statement, own_form
        usage plot_statement, two_numbers_form
        usage run_statement, optional_number_form
        usage save_statement, string_form
        usage rand_statement, optional_number_form
        usage if_statement, own_form
        usage clear_screen, bare_form
        usage unplot_statement, two_numbers_form
        usage clear_variables, bare_form
        usage return_statement, bare_form
        usage copy_statement, bare_form

; The forms. Each leaves a statement's operands on the calculator stack and returns into its
; routine, or past that while checking syntax. A routine with its own form reads them itself.
        block forms
forms:
string_form:
        call expression
        bit NUMERIC,(iy+FLAGS-SYSVARS)
        jp z,only_if_running            ; whatever follows is ignored, as on the Sinclair ROM
        fail REPORT_NONSENSE
two_numbers_form:
        call two_numbers
        jr bare_form
optional_number_form:
        cp NEWLINE
        jr nz,number_form
        call default_zero
        jr bare_form
number_form:
        call numeric_expression
        ld a,(T_ADDR)                   ; a program that USR has loaded is not to start
        cp low IN_SAVE
        jp z,nonsense
bare_form:
        jp end_of_statement

; Evaluates two numbers with a comma between them.
two_numbers:
        call numeric_expression
        ld c,COMMA
        call expect_number
own_form:
rem_statement:
        ret

; Pushes 0 when running.
        block default_zero
default_zero:
        rst only_if_running
        xor a
        jp push_byte

; POKE address, byte. A negative byte counts back from 256.
        block poke_statement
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
rand_statement:
        call pop_integer
        or b
        jr nz,_set
        ld bc,(FRAMES)
_set:   ld (SEED),bc
        ret
