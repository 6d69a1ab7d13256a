; Finding variables and their elements.

; Reads a variable's name and looks it up. Sets NUMERIC.
; Out: B = the code after the name, C = the tag without TAG_EXTENDED, DE = the name. Carry if
; there is no such variable; else, when running, HL = the last byte of its stored name.
        entry_block find_variable, $111C
find_variable:
        rst current_code
        call is_letter
        jp nc,nonsense
        ld d,h
        ld e,l
        ld bc,KIND_LONG_NAME            ; B counts the name's characters
_name:  inc b
        rst next_code
        call is_alphanumeric
        jr c,_name
        call numeric_result
        djnz _tag
        ld c,KIND_ARRAY
        cp OPEN
        jr z,_tag
        ld c,KIND_NUMBER
        cp DOLLAR
        jr nz,_tag
        ld c,KIND_STRING
        call string_result
        rst next_code
_tag:   ld b,a
        ld a,(de)
        and TAG_LETTER
        or c
        ld c,a
        rst only_if_running
        ld hl,(VARS)
_variable:
        ld a,(hl)
        and ~END_OF_VARIABLES
        scf
        ret z
        push de
        cp c
        jr nz,_skip
        and TAG_KIND
        xor KIND_LONG_NAME
        jr nz,_found
        push hl
_match: inc hl
        call _name_code
        xor (hl)
        jr z,_match
        cp INVERSE
        jr nz,_other
        call _name_code
        call is_alphanumeric
        jr c,_other
        pop de
_found: pop de
        ret
_other: pop hl
_skip:  push bc
        call next_item
        ex de,hl
        pop bc
        pop de
        jr _variable
_name_code:
        inc de
        ld a,(de)
        and a
        jr z,_name_code
        ret

; Reads any subscripts and slices after a variable's name.
; In: BC and HL from find_variable. Out: for a number, zero flag clear and HL = its value;
; for a string, zero flag set and the string on the calculator stack.
        block reference
reference:
        bit TAG_SCALAR_BIT,c
        inc hl
        ret nz
        bit TAG_SHORT_BIT,c
        jr nz,_string
        call _start_indexing
        push hl                         ; for SP (see expression)
_index: call add_subscript
        cp COMMA
        jr z,_index
        ex (sp),hl
        call expect_close
        pop hl
        call _number
        or ALL_ONES
        ret
_number:
        rst only_if_running
        inc b
        djnz bad_subscript
        ld c,NUMBER_SIZE
; In: DE = an index, BC = the size of an element, HL + 1 = the first. Out: HL = that one.
_element:
        push hl
        ex de,hl
        call multiply_words
        pop de
        add hl,de
        inc hl
        ret
_start_indexing:
        inc hl
        inc hl
        ld b,(hl)
        ld de,0
        ret
_string:
        call _push_text
        jp slices
_push_text:
        bit RUNNING,(iy+FLAGS-SYSVARS)
        jp z,check_string_subscripts
        dec hl
        bit TAG_EXTENDED,(hl)
        inc hl
        jr nz,_array
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ex de,hl
        jp push_string
_array: ld a,b
        call _start_indexing
        ld c,OPEN
_outer: dec b                           ; the last dimension is the string's length
        jr z,_row
        inc b
        cp c
        jr nz,bad_subscript
        call add_subscript
        ld c,COMMA
        jr _outer
_row:   push bc
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        call _element
        ex de,hl
        call push_string
        pop bc
        ld a,c
        cp OPEN
        ret z
        rst current_code
        cp c
        jp z,slice
        cp CLOSE
        jr nz,bad_subscript
        rst next_code
        ret

        rare bad_subscript, $1231
bad_subscript:
        fail REPORT_SUBSCRIPT

; Reads one subscript, after the bracket or comma at CH_ADD.
; In: HL + 1 = the size of its dimension, B = dimensions left, DE = the index so far.
; Out: those three for the next subscript; A = the code after this one.
add_subscript:
        push bc
        push hl
        push de
        call next_subscript
        pop de
        pop hl
        pop af
        call _add
        dec a
        ld b,a
        push hl
        rst current_code
        pop hl
        ret
_add:   rst only_if_running
        and a
        jr z,bad_subscript
        push af
        dec bc
        push bc
        inc hl
        ld a,c
        ld c,(hl)
        sub c
        inc hl
        ld a,b
        ld b,(hl)
        sbc a,b
        jr nc,bad_subscript
        ex de,hl
        call multiply_words
        pop bc
        add hl,bc
        ex de,hl
        pop af
        ret

; Steps over one code and evaluates a subscript. Out, when running: BC.
        block next_subscript
next_subscript:
        rst next_code
; The same without the step.
subscript:
        call numeric_expression
        rst only_if_running
        jp pop_integer

; As subscript, but keeps DE.
        block bound
bound:  push de
        call subscript
        pop de
        ret

; Multiplies HL by BC; stops with report 4 if that is over 65535. Keeps BC, DE.
        block multiply_words
multiply_words:
        push de
        ex de,hl
        ld hl,0
        ld a,WORD_SIZE * BYTE_BITS
_bit:   add hl,hl
        jr c,_too_big
        ex de,hl
        add hl,hl
        ex de,hl
        jr nc,_next
        add hl,bc
_too_big:
        jp c,no_room
_next:  dec a
        jr nz,_bit
        pop de
        ret
