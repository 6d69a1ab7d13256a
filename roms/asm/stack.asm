; The calculator stack: entries of five bytes from STKBOT up to STKEND.

; Out: HL = the top entry, DE = STKEND. Keeps A, BC.
        block top_entry
top_entry:
        ld de,(STKEND)
        ld hl,-NUMBER_SIZE
        add hl,de
        ret

; Pops the top entry. Out: HL = where it still lies. Keeps A, BC.
        block drop
drop:   call top_entry
        ld (STKEND),hl
        ret

; Pops an entry. Out: its bytes in A, E, D, C, B; so for a string DE = start, BC = length.
        entry_block pop_entry, $13F8
pop_entry:
        call drop
        ld a,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        ret

; Pops an entry to DE. Out: DE = past it.
        block pop_to
pop_to: push de
        call drop
        pop de
        jp copy_number

; Adds an entry with nothing in it yet. Out: HL = it. Keeps A.
        block new_entry
new_entry:
        ld bc,NUMBER_SIZE
        call check_room
        ld hl,(STKEND)
        ld (STKEND),de
        ret

; Pushes the number at HL. Out: HL = past it, BC = 0.
        block push_copy
push_copy:
        push hl
        call new_entry
        pop de
        ex de,hl
        jp copy_number

; Pushes A. Out: HL = the entry. Keeps AF.
        entry_block push_byte, $151D
push_byte:
        ld c,a
        ld b,0
; Pushes BC. USR returns through here, so it also restores IY. Out: HL = the entry. Keeps AF.
        entry push_word, $1520
push_word:
        ld iy,SYSVARS
        push af
        ld h,b
        ld l,c
        ld a,b
        or c
        jr z,_push
        ld a,EXPONENT_BIAS + WORD_SIZE * BYTE_BITS + 1
_shift: dec a
        add hl,hl
        jr nc,_shift
        srl h
        rr l
_push:  ld e,h
        ld d,l
        ld bc,0
        call push_entry
        pop af
        ret

; Pushes A, E, D, C, B, and keeps them. Out: HL = the entry.
        block push_entry
push_entry:
        push bc
        push de
        call new_entry
        ex de,hl
        pop de
        pop bc
        dec hl
        ld (hl),b
        dec hl
        ld (hl),c
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        dec hl
        ld (hl),a
        ret

; Pops a number, rounded to a whole one.
; Out: BC = its magnitude, A = C; carry if that is over 65535; if it is negative, the zero flag
; is clear and the top bit of E is set.
        entry_block pop_magnitude, $158A
pop_magnitude:
        call pop_entry
        ld h,e
        ld l,d
        set SIGN_BIT,h
        sub EXPONENT_BIAS + WORD_SIZE * BYTE_BITS + 1
        ccf
        jr c,_done
        cp -(WORD_SIZE * BYTE_BITS + 1)
        jr nc,_halves
        xor a                           ; less than a half
        ld h,a
        ld l,a
        jr _done
_halves:
        rl c
_shift: inc a
        jr z,_round
        srl h
        rr l
        jr _shift
_round: ld bc,0
        adc hl,bc
_done:  ld b,h
        ld c,l
        ld a,c
        bit SIGN_BIT,e
        ret

; The same, but with carry if the magnitude is over 255.
        entry_block pop_byte, $15CD
pop_byte:
        call pop_magnitude
        ret c
        inc b
        djnz _large
        bit SIGN_BIT,e
        ret
_large: scf
        ret

; As pop_integer, from 0 to 255.
        fixed pop_positive_byte, $0EA7 - 5
pop_positive_byte:
        call pop_byte
        jr check_positive
; Pops a whole number from 0 to 65535, or stops with report B. Out: BC, A = C.
        entry pop_integer, $0EA7
pop_integer:
        call pop_magnitude
check_positive:
        jr c,out_of_range
        ret z
        rare out_of_range, $0EAD
out_of_range:
        fail REPORT_RANGE

; Pops two numbers of magnitude up to 255, or stops with report B.
; Out: B = the top one, C = the other; D and E = their signs, 1 or -1.
        entry_block pop_two_bytes, $0BF5
pop_two_bytes:
        call pop_with_sign
        push hl
        call pop_with_sign
        pop bc
        ld d,c
        ld c,h
        ld e,l
        ret

; Pops one such number. Out: H = its magnitude, L = its sign.
        block pop_with_sign
pop_with_sign:
        call pop_byte
        jp c,out_of_range
        ld h,a
        rl e
        sbc a,a
        or 1
        ld l,a
        ret
