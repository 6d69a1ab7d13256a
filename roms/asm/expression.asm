; Expressions. Operators wait on the machine stack, and values go on the calculator stack only when running.

; An operator's priority is in the top half of a byte, above its literal.
LITERAL_MASK    equ $0F
WANTS_ANY       equ 0           ; these two start an expression, and are below every operator
WANTS_NUMBER    equ 1
P_OR            equ $10
P_AND           equ $20
P_NOT           equ $30
P_COMPARE       equ $40
P_ADD           equ $50
P_MULTIPLY      equ $60
P_NEGATE        equ $70
P_POWER         equ $80
P_FUNCTION      equ $90

; The binary operators: GREATER to SLASH, then T_POWER to T_UNEQUAL.
        block operators
operators:
        db P_COMPARE + C_GREATER, P_COMPARE + C_LESS, P_COMPARE + C_EQUAL
        db P_ADD + C_ADD, P_ADD + C_SUBTRACT, P_MULTIPLY + C_MULTIPLY, P_MULTIPLY + C_DIVIDE
SYMBOL_OPERATORS equ $ - operators
        db P_POWER + C_POWER, P_OR + C_OR, P_AND + C_AND
        db P_COMPARE + C_AT_MOST, P_COMPARE + C_AT_LEAST, P_COMPARE + C_UNEQUAL
KEYWORD_OPERATORS equ $ - operators - SYMBOL_OPERATORS

; As expression, but it must be a number.
        entry_block numeric_expression, $0D92
numeric_expression:
        ld b,WANTS_NUMBER
        jp evaluate

; Evaluates the expression at CH_ADD onto the calculator stack, and sets NUMERIC.
; Out: A = the code after it, HL = CH_ADD.
; Machine code finds SP as it would on the Sinclair ROM, and may use the bytes above it that that
; ROM does not need again. So there is one word for the expression and one for each operator that
; waits, and USR is called under three more, of which the last is not read. Subscripts, slices
; and DIM push spare words to the same end.
        entry_block expression, $0F55
expression:
        ld b,WANTS_ANY
evaluate:
        push bc
        ld bc,0
        call check_room                 ; brackets and subscripts come back here, ever deeper
        rst current_code
_operand:
        ld de,HIGH_BYTE * P_NEGATE + C_NEGATE
        cp MINUS
        jr z,_wait
        cp OPEN
        jr z,_bracket
        sub T_CODE
        cp T_NOT + 1 - T_CODE
        jr nc,_atom
        add a,C_CODE
        ld e,a
        ld d,P_FUNCTION
        cp C_NOT
        jr nz,_wait
        ld d,P_NOT
; In: D = an operator's priority, E = its literal, CH_ADD at it.
_wait:  push de
        rst next_code
        jr _operand
_bracket:
        rst next_code
        call expression
        call expect_close
        bit NUMERIC,(iy+FLAGS-SYSVARS)
        call z,slices
        jr _operator
_atom:  call atom
_operator:
        rst current_code
        ld d,0                          ; the priority, if there is no operator
        sub GREATER
        cp SYMBOL_OPERATORS
        jr c,_binary
        sub T_POWER - GREATER
        cp KEYWORD_OPERATORS
        jr nc,_compare
        add a,SYMBOL_OPERATORS
_binary:
        ld e,a
        ld hl,operators
        add hl,de
        ld a,(hl)
        and LITERAL_MASK
        ld e,a
        xor (hl)
        ld d,a
_compare:
        pop bc
        ld a,b
        cp d
        jr c,_tighter
        cp P_OR
        jr c,_done
        push de
        push bc
        push bc
        call check_operand
        ld a,c
        bit RUNNING,(iy+FLAGS-SYSVARS)
        call nz,operate
        pop bc
        pop bc
        call note_result
        pop de
        jr _compare
_tighter:
        push bc
        bit NUMERIC,(iy+FLAGS-SYSVARS)
        jr nz,_wait
        ld a,e
        add a,STRING_FORM
        ld e,a
        cp C_STRING_AND
        jr nc,_wait
_wrong: fail REPORT_NONSENSE
_done:  rst current_code
        djnz _any
        bit NUMERIC,(iy+FLAGS-SYSVARS)
        jr z,_wrong
_any:   ret

; Checks the type of the last operand of the operator whose literal is in C. Keeps BC.
        block check_operand
check_operand:
        ld a,c
        cp C_NEGATE
        jr z,_wanted
        sub C_STRING_AND + 1
        cp C_LEN - C_STRING_AND         ; carry if it takes a string
_wanted:
        sbc a,a
        xor (iy+FLAGS-SYSVARS)
        and 1 << NUMERIC
        ret nz
        fail REPORT_NONSENSE

; Sets NUMERIC for the result of the operator whose literal is in C.
        block note_result
note_result:
        ld a,c
        cp C_STRING_AND
        jr z,string_result
        cp C_JOIN
        jr z,string_result
        sub C_STR
        cp C_CHR + 1 - C_STR
        jr c,string_result
; Notes that the last value is a number. Keeps all registers.
numeric_result:
        set NUMERIC,(iy+FLAGS-SYSVARS)
        ret
; Notes that the last value is a string. Out: zero flag set. Keeps BC, DE, HL.
string_result:
        res NUMERIC,(iy+FLAGS-SYSVARS)
        xor a
        ret

; Evaluates an operand that does not start with an operator or a bracket.
        block atom
atom:   rst current_code
        call is_letter
        jr c,_variable
        cp QUOTE
        jr z,_quoted
        cp T_INKEY
        jr z,_inkey
        call numeric_result
        cp T_RND
        jp z,rnd_function
        cp T_PI
        jp nz,number_literal
        rst next_code
        rst only_if_running
        rst calculate
        db C_HALF_PI, C_END
        inc (hl)
        ret
_variable:
        call find_variable
        jp c,no_variable
        call reference
        ret z
        rst only_if_running
        jp push_copy
_inkey: call inkey_function
        jr _string
_quoted:
        push hl
_text:  call point_after
        cp NEWLINE
        jp z,nonsense
        cp QUOTE
        jr nz,_text
        pop de
        inc de
        call difference
        ex de,hl
_string:
        rst next_code
        call push_string
        jp slices

; Evaluates a number in the text. A syntax check works out its value and hides that after it,
; where running finds it.
        block number_literal
number_literal:
        cp POINT
        jr z,_number
        call is_digit
        jp nc,nonsense
_number:
        bit RUNNING,(iy+FLAGS-SYSVARS)
        jr z,_hide
        ld a,NUMBER_MARK
        ld b,a                          ; any count that is long enough
        cpir
        call push_copy
        jr _past
_hide:  call read_number
        rst current_code
        ld bc,1 + NUMBER_SIZE
        call make_room
        ld (hl),NUMBER_MARK
        inc hl
        ex de,hl
        call pop_to
        ex de,hl
_past:  jp point_at

; RND: SEED becomes 75 * (SEED + 1) modulo 65537, less 1, and the result is SEED / 65536.
; That is 75 * SEED + 74 in whole numbers, where each 65536 counts as -1. Games are paced by RND,
; so it waits for as long as floating point would take.
RND_FACTOR      equ 75
SEED_BITS       equ 16
RND_PASSES      equ 1070
        block rnd_function
rnd_function:
        rst next_code
        rst only_if_running
        ld de,RND_PASSES
        call wait_passes                ; leaves A = 0
        ld de,(SEED)
        ld hl,RND_FACTOR - 1
        ld b,RND_FACTOR
_add:   add hl,de
        adc a,0
        djnz _add
        ld c,a
        sbc hl,bc
        jr nc,_seed
        inc hl                          ; a borrow of 65536 is one short of the modulus
        dec a
_seed:  ld (SEED),hl
        call push_byte                  ; the quotient, which the Sinclair ROM is seen to leave
        rst calculate
        db C_STORE, C_DROP, C_END
        ld bc,(SEED)
        call push_word
        ld a,(hl)
        sub SEED_BITS
        ret c                           ; 0
        ld (hl),a
        ret

; INKEY$. Out: DE = the code of the key that is down, BC = 1; or BC = 0.
        block inkey_function
inkey_function:
        call scan_keyboard
        hook INKEY_SCANNED
        ld b,h
        ld c,l
        call decode_key
        ex de,hl
        ld bc,0
        rl c
        ret

; PEEK y.
        block peek_function
peek_function:
        call pop_integer
        ld a,(bc)
        jp push_byte

; USR y: calls y, and pushes BC. The routine starts with BC = y, A = C, DE = STKEND and HL = the
; return address. BERG and the second registers get what they are seen to hold on the Sinclair ROM.
USR_BC_ALT      equ $8102
USR_DE_ALT      equ $002B
USR_HL_ALT      equ $10D2
        block usr_function
usr_function:
        ld bc,USR_BC_ALT
        ld de,USR_DE_ALT
        ld hl,USR_HL_ALT
        exx
        call pop_integer
        ld (iy+BERG-SYSVARS),b
        ld hl,push_word
        push hl
        push bc
        ld de,(STKEND)
        hook USR_CALL
        ret
