; Statements that choose the next line.

; RUN n.
        block run_statement
        rare run_statement, $0EAF
run_statement:
        call goto_statement
        jp clear_variables

; CONT.
        block cont_statement
        rare cont_statement, $0E7C
cont_statement:
        ld hl,(OLDPPC)
        jr go_to_line

; GOTO n.
LINE_LIMIT      equ $F000
        rare goto_statement, $0E81
goto_statement:
        call pop_integer
        ld h,b
        ld l,c
; Makes line number HL, or the first after it, the next to run. Stops with report B if HL is no
; line number, as TYPED_LINE is not.
        rare go_to_line, $0E86
go_to_line:
        ld a,h
        cp high LINE_LIMIT
        jp nc,out_of_range
        call find_line
        ld (NXTLIN),hl
        ret

; GOSUB n. Programs read and unwind the GOSUB stack, which fixes its layout: under the address at
; ERR_SP is the number of the line after each open GOSUB. Nothing changes until n and the room are
; known to be good.
GOSUB_RESERVE   equ 16          ; so that endless recursion leaves the editor some room
        rare gosub_statement, $0EB5
gosub_statement:
        ld bc,GOSUB_RESERVE
        call check_room
        call pop_integer
        pop de
        ld hl,(PPC)
        inc hl
        push hl
        ld h,b
        ld l,c
; Goes to line number HL with the GOSUB stack ending at SP. In: DE = the address for ERR_SP.
change_level:
        push de
        ld (ERR_SP),sp
        jr go_to_line

; RETURN.
        rare return_statement, $0ED8
return_statement:
        pop de
        pop hl
        ld a,h
        cp high GOSUB_MARKER
        jr nz,change_level
        push hl
        push de
        fail REPORT_NO_GOSUB

; NEXT v.
next_statement:
        call loop_variable
        call end_of_statement
        jp c,no_variable
        call note_target
        bit TAG_EXTENDED,(hl)
        jr z,_plain
        inc hl
        push hl
        call push_copy
        ld c,NUMBER_SIZE
        add hl,bc
        call push_copy
        rst calculate
        db C_ADD, C_END
        pop de
        push de
        call pop_to
        pop hl
        call test_loop
        ret nz
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        jr go_to_line
_plain: fail REPORT_NEXT_WITHOUT_FOR

; IF condition THEN statement.
        block if_statement
if_statement:
        push hl
        call numeric_expression
        pop hl
        ld c,T_THEN
        call expect
        call _test
        jp statement
_test:  rst only_if_running
        call pop_entry
        and a
        ret nz
        pop hl
        ret

; Reads the name of a loop's variable, which is one letter. Out: as find_variable.
        block loop_variable
loop_variable:
        call find_variable
        push af
        ld a,c
        cp KIND_NUMBER
        jp c,nonsense
        pop af
        ret

; FOR v = first TO limit STEP step. If the loop is over before it starts, goes on after the
; first line that starts with its NEXT, or ends the program if none does.
FOR_PASSES      equ 250         ; to keep the Sinclair ROM's pace
        block for_statement
for_statement:
        call loop_variable
        call note_target
        push hl
        ld c,EQUALS
        call expect_number
        ld (iy+T_ADDR-SYSVARS),IN_FOR_LIMIT
        ld c,T_TO
        call expect_number
        pop hl
        cp T_STEP
        jr z,_step
        call end_of_statement
        ld a,1
        call push_byte
        jr _start
_step:  inc (iy+T_ADDR-SYSVARS)
        rst next_code
        push hl
        call numeric_expression
        pop hl
        call end_of_statement
_start: ld de,FOR_PASSES
        call wait_passes
        call number_target
        dec hl
        bit TAG_EXTENDED,(hl)
        jr nz,_fill
        push hl
        ld bc,NUMBER_SIZE
        add hl,bc
        ld c,LOOP_FIELDS
        call make_room
        pop hl
        set TAG_EXTENDED,(hl)
_fill:  ld a,(hl)
        push af
        inc hl
        push hl
        call drop
        call drop
        call drop
        pop de
        push de
        ld bc,3 * NUMBER_SIZE
        ldir
        ex de,hl
        ld de,(PPC)
        inc de
        ld (hl),e
        inc hl
        ld (hl),d
        pop hl
        call test_loop
        pop bc
        ret z
        ld hl,(NXTLIN)
_line:  ld a,(hl)
        cp END_OF_PROGRAM
        jr nc,_found
        push bc
        call next_item
        ld bc,LINE_HEADER
        add hl,bc
        pop bc
        call point_at
        cp T_NEXT
        jr nz,_other
        rst next_code
        xor b
        and TAG_LETTER
_other: ex de,hl
        jr nz,_line
_found: ld (NXTLIN),hl
        ret

; Tests a loop. In: HL = its variable's value. Out: zero flag clear if that is past the limit;
; HL = the variable's line number. Empty loops are the usual delay, so it waits until NEXT has
; taken as long as on the Sinclair ROM.
LOOP_PASSES     equ 85
        block test_loop
test_loop:
        ld de,LOOP_PASSES
        call wait_passes
        call push_copy
        call push_copy
        ld de,MEMBOT                    ; where the Sinclair ROM is seen to leave the step
        call copy_number
        ld a,(MEMBOT + 1)
        rla
        ld a,C_GREATER
        adc a,b                         ; C_LESS for a negative step
        push hl
        call operate
        call pop_entry
        pop hl
        and a
        ret
