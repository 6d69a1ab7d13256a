; Strings. On the calculator stack a string is its address and length; its text stays in the
; program, a variable or the workspace.

; Applies any slices at CH_ADD to the string on the calculator stack. Out: as string_result.
        block slices
slices: rst current_code
        cp OPEN
        jp nz,string_result
        call slice
        jr slices

; Checks the syntax of the first brackets, if any, after the name of a string. It may be an array,
; so subscripts may come before the slice.
check_string_subscripts:
        rst current_code
        cp OPEN
        ret nz
_next:  rst next_code
        cp CLOSE
        jr z,_slice
        cp T_TO
        jr z,_slice
        call numeric_expression
        cp COMMA
        jr z,_next
_slice: push hl
        push bc
        jr slice_end

; Applies one slice, from the bracket or comma at CH_ADD to the closing bracket. Meanwhile the
; string waits on the machine stack.
slice:  call pop_string
        push hl
        push bc
        ld de,1
        rst next_code
        cp CLOSE
        jr z,slice_end
        cp T_TO
        jr z,slice_end
        call bound
        ld d,b
        ld e,c
        rst current_code
; Reads the rest of a slice, from its TO or its closing bracket, and applies it.
; In: A = that code, DE = the first character wanted, BC = the last unless there is a TO.
slice_end:
        cp T_TO
        jr nz,_cut
        pop bc
        push bc
        rst next_code
        cp CLOSE
        call nz,bound
_cut:   push bc
        call expect_close
        pop hl
        pop bc
        scf
        sbc hl,bc                       ; carry if the last is within the string
        sbc a,a
        add hl,bc
        inc hl
        pop bc
        and a
        sbc hl,de
        jr c,push_empty
        rst only_if_running
        and a
        jr z,_check
        ld a,d
        or e
_check: jp z,bad_subscript
        inc hl
        ex de,hl
        add hl,bc
        dec hl
        ld b,d
        ld c,e
        ex de,hl
        jr push_string
; Pushes an empty string.
push_empty:
        ld bc,0
; When running, pushes the string at DE, BC long.
push_string:
        rst only_if_running
        xor a
        jp push_entry

; x$ AND y: x$, or an empty string if y is 0.
string_and:
        call pop_entry
        and a
        ret nz
        call pop_entry
        jr push_empty

; CHR$ y.
chr_function:
        call pop_positive_byte
        push af
        ld c,1
        call take_workspace
        pop af
        ld (de),a
        jr push_string

; STR$ y. As on the Sinclair ROM, the next keyword is spaced as if the number had been printed,
; and the text takes a byte more than it needs.
        entry_block str_function, $1BD5
str_function:
        res AFTER_SPACE,(iy+FLAGS-SYSVARS)
        call format_number
        inc c
        call copy_to_workspace
        dec c
        jp push_string

; When running, pops a string. Out: HL = its text, BC = its length.
        block pop_string
pop_string:
        rst only_if_running
        call pop_entry
        ex de,hl
        ret

; x$ + y$.
        block join_strings
join_strings:
        call pop_entry
        push de
        push bc
        call pop_entry
        call copy_to_workspace
        pop hl
        ex de,hl
        ex (sp),hl                      ; the stack has the start of the result
        push bc
        ld b,d
        ld c,e
        ex de,hl
        call copy_to_workspace          ; which puts y$ straight after x$
        pop hl
        add hl,bc
        ld b,h
        ld c,l
        pop de
        jp push_string

; Copies the string at DE, BC long, to the end of the workspace. Out: DE = the copy. Keeps BC.
        block copy_to_workspace
copy_to_workspace:
        push de
        call take_workspace
        pop hl
        push bc
        push de
        call move_bytes
        pop de
        pop bc
        ret

; Replaces x$ and y$ by a number with the sign of x$ - y$.
        block compare_strings
compare_strings:
        call pop_entry
        push de
        push bc
        call pop_entry
        pop hl
        ex (sp),hl                      ; HL = y$, its length stacked; DE, BC = x$
_next:  ex (sp),hl
        ld a,h
        or l
        dec hl
        ex (sp),hl
        ld a,b
        jr z,_y_over
        or c
        scf
        jr z,_differ
        dec bc
        ld a,(de)
        cp (hl)
        inc de
        inc hl
        jr z,_next
        jr _differ
_y_over:
        or c
        jr z,_push
_differ:
        ld a,1
_push:  pop hl
        call push_byte
        ret nc
        jp negate

; CODE y$.
        block code_function
code_function:
        call pop_entry
        ld a,b
        or c
        jr z,_push
        ld a,(de)
_push:  jp push_byte

; LEN y$.
        block len_function
len_function:
        call pop_entry
        jp push_word

; VAL y$: checks a copy of the text as the editor would, and then evaluates it.
        block val_function
val_function:
        ld hl,(CH_ADD)
        push hl
        call pop_entry
        inc bc
        call copy_to_workspace
        ld h,d
        ld l,e
        add hl,bc
        dec hl
        ld (hl),NEWLINE
        push de
        res RUNNING,(iy+FLAGS-SYSVARS)
        ex de,hl
        call point_at
        call numeric_expression
        cp NEWLINE
        jp nz,nonsense
        set RUNNING,(iy+FLAGS-SYSVARS)
        pop hl
        call point_at
        call numeric_expression
        pop hl
        jp point_at
