; The calculator, and its operations on signs and truth values. literals.asm lists its language.

; Carries out the literals that follow the RST, and returns after C_END.
; Out: HL = the top entry, DE = STKEND. Keeps BC, except for C_LOOP.
        entry_block calculate, calculate
        rare calculate_too, $199D
        pop hl
        jp next_literal

; In: HL = the literal.
        block next_literal
next_literal:
        ld a,(hl)
        inc hl
        cp C_JUMP
        jr z,_jump
        cp C_LOOP
        jr z,_loop
        cp C_END
        push hl
        jp z,top_entry
        push bc
        cp C_CONSTANT
        jr z,_constant
        and a
        jr z,_if
        call operate
        pop bc
        pop hl
        jr next_literal
_if:    call pop_entry
        pop bc
        pop hl
        and a
        jr nz,_jump
_stay:  inc hl
        jr next_literal
_loop:  dec b
        jr z,_stay
_jump:  ld a,(hl)
        ld e,a
        rla
        sbc a,a
        ld d,a
        add hl,de
        jr next_literal
_constant:
        push hl
        xor a
        call push_byte
        pop de
        ex de,hl
        ld a,(hl)
        and PACKED_COUNT
        ld c,a
        xor (hl)
        inc hl
        jr nz,_exponent
        ld a,(hl)
        inc hl
_exponent:
        add a,PACKED_BIAS
        ld (de),a
        inc de
        rlc c
        rlc c
        inc c
        ldir
        pop bc
        pop de
        jr next_literal

; Carries out the literal in A, which takes no operand bytes. An operation is entered with
; HL = the top entry, DE = STKEND and A = the literal.
        block operate
operate:
        cp C_WHOLE
        jr nc,_indexed
        cp C_OVER + 1
        jp nc,nonsense
        ld e,a
        ld d,0
        ld hl,operations - WORD_SIZE
        add hl,de
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        jp top_entry
_indexed:
        sub C_WHOLE
        cp C_WHOLE
        jp c,push_byte
        ld c,a
        and LITERAL_INDEX
        ld e,a
        add a,a
        add a,a
        add a,e
        ld e,a
        ld d,0
        ld hl,constants
        ld a,c
        sub C_STORE - C_WHOLE
        jr c,_locate
        ld hl,(MEM)
_locate:
        add hl,de
        cp C_RECALL - C_STORE
        jp nc,push_copy
        push hl
        call top_entry
        pop de
        jp copy_number

; C_ZERO to C_LN_2.
        block constants
constants:
        db $00, $00, $00, $00, $00      ; 0
        db $81, $00, $00, $00, $00      ; 1
        db $80, $00, $00, $00, $00      ; 0.5
        db $81, $49, $0F, $DA, $A2      ; pi / 2
        db $84, $20, $00, $00, $00      ; 10
        db $80, $31, $72, $17, $F8      ; ln 2

; The routines for C_EXCHANGE to C_OVER. next_literal deals with those that have no routine.
COMPARISONS     equ C_EQUAL + 1 - C_AT_MOST
NO_ROUTINE      equ 0
        block operations
operations:
        dw exchange, drop, subtract, multiply, divide, power, or_operator, and_operator
        rept COMPARISONS
        dw comparison
        endm
        dw add_numbers, string_and
        rept COMPARISONS
        dw comparison
        endm
        dw join_strings, negate, code_function, val_function, len_function
        dw sin_function, cos_function, tan_function, asn_function, acs_function, atn_function
        dw ln_function, exp_function, int_function, sqr_function, sgn_function, abs_function
        dw peek_function, usr_function, str_function, chr_function, not_function
        dw push_copy, modulo, NO_ROUTINE, NO_ROUTINE, NO_ROUTINE
        dw is_negative, is_positive, NO_ROUTINE, push_count, push_second

; C_COUNT: pushes B.
        block push_count
push_count:
        ld a,b
        jp push_byte

; x y -> y x.
        block exchange
exchange:
        ld b,NUMBER_SIZE
_byte:  dec hl
        dec de
        ld c,(hl)
        ld a,(de)
        ld (hl),a
        ld a,c
        ld (de),a
        djnz _byte
        ret

; x y -> x y x.
        block push_second
push_second:
        ld de,-NUMBER_SIZE
        add hl,de
        jp push_copy

; x y -> the remainder and the whole quotient of x / y.
        entry_block modulo, $1C37
modulo: ld hl,(STKEND)
        ld de,-2 * NUMBER_SIZE
        add hl,de
        push hl
        rst calculate
        db C_OVER, C_OVER, C_DIVIDE, C_INT, C_EXCHANGE, C_OVER, C_MULTIPLY, C_NEGATE, C_END
        pop hl
        push hl
        call push_copy
        rst calculate
        db C_ADD, C_END
        pop de                          ; the remainder takes the place of x
        jp pop_to

; Negates the number at HL. Keeps BC, DE, HL.
        block negate
negate: xor a
        cp (hl)
        rra                             ; the sign bit, unless the number is 0
        inc hl
        xor (hl)
        ld (hl),a
        dec hl
        ret

; ABS y.
        block abs_function
abs_function:
        inc hl
        res SIGN_BIT,(hl)
        ret

; SGN y.
        block sgn_function
sgn_function:
        ld a,(hl)
        and a
        ret z
        inc hl
        bit SIGN_BIT,(hl)
        push af
        scf
        call set_truth
        pop af
        ret z
        jp negate

; x OR y: 1 if y is not 0, else x.
        block or_operator
or_operator:
        call pop_entry
        and a
        ret z
        scf
        jr set_truth

; x AND y: 0 if y is 0, else x.
and_operator:
        call pop_entry
        and a
        ret nz
        jr set_truth

; The twelve comparisons. They are C_AT_MOST, C_AT_LEAST and C_UNEQUAL, then their opposites,
; and each goes by the difference of its operands.
STRING_FORM_BIT equ 3
OPPOSITES       equ C_GREATER - C_AT_MOST
comparison:
        sub C_AT_MOST
        ld c,a
        and STRING_FORM - 1
        sub OPPOSITES
        push af                         ; carry if the answer is to be inverted
        jr nc,_kind
        add a,OPPOSITES
_kind:  dec a
        push af                         ; zero for "less", negative for "greater"
        push bc
        call z,exchange
        pop bc
        bit STRING_FORM_BIT,c
        push af
        call nz,compare_strings
        pop af
        ld a,C_SUBTRACT
        call z,operate
        call top_entry
        pop af
        dec a
        jr z,_equal
        call is_positive
        jr _invert
_equal: call not_function
_invert:
        pop af
        ret nc
; NOT y.
not_function:
        ld a,(hl)
        cp 1
        jr set_truth

; y > 0.
is_positive:
        call negate
; y < 0.
is_negative:
        inc hl
        ld a,(hl)
        rla
; Replaces the top entry by 1 if carry is set, else by 0. Out: HL = the entry.
set_truth:
        sbc a,a
        and 1
        call drop
        jp push_byte
