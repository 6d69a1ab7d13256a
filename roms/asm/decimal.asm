; Numbers to and from decimal text.

; Pushes the value of the digits at CH_ADD, or 0 if there are none.
; Out: A = the code after them.
        entry_block read_digits, $1548
read_digits:
        rst calculate
        db C_ZERO, C_END
        rst current_code
_digit: call digit_value
        ret nc
        rst calculate
        db C_TEN, C_MULTIPLY, C_COUNT, C_ADD, C_END
        rst next_code
        jr _digit

; As pop_byte, but keeps BC.
        block pop_small
pop_small:
        push bc
        call pop_byte
        pop bc
        ret

; Out: carry if A is a digit, and then B = its value. Keeps A.
        block digit_value
digit_value:
        sub DIGIT_0
        ld b,a
        add a,DIGIT_0
        jp is_digit

; Pushes the value of the number at CH_ADD. Any of its runs of digits may be empty.
; Uses memory 0.
        entry_block read_number, $14D9
read_number:
        call read_digits
        cp POINT
        jr nz,_exponent
        rst next_code
        rst calculate
        db C_ONE, C_STORE, C_DROP, C_END
        rst current_code
_place: call digit_value
        jr nc,_exponent
        rst calculate
        db C_RECALL, C_TEN, C_DIVIDE, C_STORE, C_COUNT, C_MULTIPLY, C_ADD, C_END
        rst next_code
        jr _place
_exponent:
        cp LETTER + 'E'
        ret nz
        rst next_code
        ld c,C_MULTIPLY
        cp PLUS
        jr z,_signed
        cp MINUS
        jr nz,_size
        inc c                           ; C_DIVIDE
_signed:
        rst next_code
_size:  call read_digits
        call pop_small
        ld b,a
        sbc a,a                         ; 255 is out of range as surely as a larger power
        or b
        ld b,a
        jp scale_by_ten

; Multiplies or divides y by 10 to the power B. The last bits of literals and of printed numbers
; depend on the steps; steps of 1E7 and then of 10 give those of the Sinclair ROM.
; In: C = C_MULTIPLY or C_DIVIDE.
LARGE_STEP      equ 7
        block scale_by_ten
scale_by_ten:
        ld a,b
        and a
        ret z
        sub LARGE_STEP
        jr c,_small
        ld b,a
        rst calculate
        db C_CONSTANT, 2 * PACKED_ONE_MORE, $98 - PACKED_BIAS, $18, $96, $80    ; 1E7
        db C_END
        jr _apply
_small: dec b
        rst calculate
        db C_TEN, C_END
_apply: push bc
        ld a,c
        call operate
        pop bc
        jr scale_by_ten

; Numbers are shown to eight digits: in full from 1E-5 to below 1E13, else with an exponent.
SHOWN_DIGITS    equ 8
LEAST_PLAIN     equ -5
MOST_PLAIN      equ 12
; The text has at most six characters before its digits, so it never overtakes them.
TEXT_BUFFER     equ MEMBOT + 2 * NUMBER_SIZE
DIGITS_END      equ MEMBOT + 5 * NUMBER_SIZE

; Adds A to the text at DE. Keeps the flags.
add_text macro
        ld (de),a
        inc de
        endm

; Takes one of the B digits at HL. Out: A; zero flag if it was the last.
take_digit macro
        ld a,(hl)
        inc hl
        dec b
        endm

; Pops a number and writes it as text in memories 2 to 4. The Sinclair ROM leaves memory 5 alone
; too, so a program may keep something there. Out: DE = the text, BC = its length.
        block format_number
format_number:
        call top_entry
        ld de,TEXT_BUFFER
        push de
        inc hl
        bit SIGN_BIT,(hl)
        res SIGN_BIT,(hl)
        dec hl
        ld a,MINUS
        call nz,put_text
        push de
        call decimal_digits
        pop de
        ld a,c
        sub LEAST_PLAIN
        cp MOST_PLAIN + 1 - LEAST_PLAIN
        jr nc,_scientific
        call _plain
        jr _done
_scientific:
        push bc
        ld c,0
        call _plain
        pop bc
        ld a,LETTER + 'E'
        add_text
        ld a,PLUS
        bit SIGN_BIT,c
        jr z,_sign
        xor a
        sub c
        ld c,a
        ld a,MINUS
_sign:  add_text
        ld a,c
        ld b,DIGIT_0 - 1
_tens:  inc b
        sub RADIX
        jr nc,_tens
        add a,DIGIT_0 + RADIX
        ld c,a
        ld a,b
        cp DIGIT_0
        call nz,put_text
        ld a,c
        add_text
_done:  ex de,hl
        pop de
        call difference
        ex de,hl
        ret
; Writes the B digits at HL, the first of which stands for 10 to the power C.
_plain: inc c
        ld a,DIGIT_0
        call z,put_text
        dec c
        jp m,_point
_whole: ld a,DIGIT_0
        inc b
        dec b
        jr z,_place
        take_digit
_place: add_text
        dec c
        jp p,_whole
        inc b
        dec b
        ret z
_point: ld a,POINT
_zeros: add_text
        ld a,DIGIT_0
        inc c
        jp m,_zeros
_rest:  take_digit
        add_text
        jr nz,_rest
        ret

; As add_text.
        block put_text
put_text:
        add_text
        ret

; Pops a number that is not negative, and finds its first eight digits. It scales the number to
; a whole one of eight to ten digits, and rounds that again on its ninth, as the Sinclair ROM
; is seen to.
; In: HL = the number. Out: HL = the digits, without trailing zeros; B = their count;
; C = the power of ten of the first.
DIGITS_PASSES   equ 3300        ; games are paced by printing their scores
LOG_2           equ 19728       ; in 65536ths
LOG_ORIGIN      equ -39         ; -128.5 * log 2: the whole part,
LOG_ORIGIN_PART equ 20818       ; and the rest in 65536ths
        block decimal_digits
decimal_digits:
        ld b,(hl)
        ld c,b
        inc b
        dec b
        jp z,drop
        ld de,DIGITS_PASSES
        call wait_passes
        ld a,LOG_ORIGIN - SHOWN_DIGITS
        ld hl,LOG_ORIGIN_PART
        ld de,LOG_2
_log:   add hl,de
        adc a,0
        djnz _log
        push af                         ; the power of ten of the last digit
        ld c,C_DIVIDE
        jp p,_size
        neg
        dec c                           ; C_MULTIPLY
_size:  ld b,a
        call scale_by_ten
        pop bc
        ld c,b
_round: rst calculate
        db C_HALF, C_ADD
_cut:   db C_INT, C_DUPLICATE
        db C_CONSTANT, 2 * PACKED_ONE_MORE, $9B - PACKED_BIAS, $3E, $BC, $20    ; 1E8
        db C_DIVIDE, C_INT, C_END
        call pop_small
        and a
        jr z,_split
        inc c
        cp RADIX
        push af
        rst calculate
        db C_TEN, C_DIVIDE, C_END
        pop af
        jr c,_round
        rst calculate
        db C_JUMP, _cut - ($ + 1)
_split: ld b,0
        dec c
        ld hl,DIGITS_END
_digit: push hl
        rst calculate
        db C_TEN, C_MODULO, C_EXCHANGE, C_END
        call pop_small
        call top_entry
        ld d,(hl)                       ; 0 once the digits have run out
        pop hl
        inc c
        ld e,a
        or b
        jr z,_next
        ld a,e
        add a,DIGIT_0
        dec hl
        ld (hl),a
        inc b
_next:  inc d
        dec d
        jr nz,_digit
        push hl
        call drop
        pop hl
        ret
