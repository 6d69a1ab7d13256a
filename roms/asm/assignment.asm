; LET, INPUT and DIM.

; Reads what is to be assigned to, and describes it in DEST, STRLEN and FLAGX:
; - a new variable: DEST = its name, STRLEN = its tag;
; - a whole simple string: DEST = the variable, STRLEN = its tag;
; - part of a string, or a string of an array: DEST = its start, STRLEN = its length;
; - a number: DEST = its value.
        block read_target
read_target:
        call find_variable
; The same, from find_variable's results.
note_target:
        ld a,b
        jr nc,_exists
        cp OPEN
        jp z,no_variable
        ex de,hl
        ld a,1 << NEW_VARIABLE
        jr _note
_exists:
        cp OPEN
        jr z,_part
        ld a,(hl)
        and TAG_KIND | (1 << TAG_EXTENDED)
        cp KIND_STRING
        ld a,1 << WHOLE_STRING
        jr z,_note
_part:  call reference
        call z,_pop_string
        xor a
_note:  ld (DEST),hl
        ld (STRLEN),bc
        ld b,a
        ld a,(FLAGS)
        and 1 << NUMERIC
        or b
        ld (FLAGX),a
        ret
_pop_string:
        rst only_if_running
        call pop_entry
        ex de,hl
        ret

; Checks the edit line as the answer to an INPUT, or assigns it.
        block input_answer
input_answer:
        ld hl,(E_LINE)
        dec hl
        call skip_blanks
        cp T_STOP
        jr nz,assign
        rst only_if_running
        fail REPORT_BREAK

; LET target = value.
let_statement:
        call read_target
        ld c,EQUALS
        call expect
; Evaluates an expression, and assigns it to the target.
assign: call expression
        ld a,(FLAGS)
        xor (iy+FLAGX-SYSVARS)
        and 1 << NUMERIC
        jp nz,nonsense
        call end_of_statement
        bit NUMERIC,(iy+FLAGX-SYSVARS)
        jr z,assign_string
        call number_target
        ex de,hl
        jp pop_to

; Pops a string into the target. A whole string is made anew at the end of the variables.
assign_string:
        call pop_entry
        ld a,(FLAGX)
        and 1 << NEW_VARIABLE | 1 << WHOLE_STRING
        jr z,assign_part
        ld (X_PTR),de                   ; follows the text as memory moves
        push bc
        inc bc                          ; the tag and the length
        inc bc
        inc bc
        call append_variable
        pop bc
        call store_length
        ld hl,(X_PTR)
        call move_bytes
        ld (iy+X_PTR+1-SYSVARS),b
        bit WHOLE_STRING,(iy+FLAGX-SYSVARS)
        ret z
        ld hl,(DEST)
        jp delete_item

; Copies the string at DE, BC long, to the target, cutting it or padding it with spaces.
assign_part:
        ld hl,(STRLEN)
        sbc hl,bc
        jr nc,_copy
        ld bc,(STRLEN)
        ld hl,0
_copy:  push hl                         ; spaces to add
        ld hl,(DEST)
        push hl
        add hl,bc
        ex (sp),hl
        ex de,hl
        call move_bytes
        pop hl
        pop bc
; Fills BC bytes at HL with 0, which is also SPACE. Out: HL = past them. Keeps DE.
fill_blank:
        ld a,b
        or c
        ret z
        ld (hl),SPACE
        inc hl
        dec bc
        jr fill_blank

; Adds a variable of BC bytes, with the tag in STRLEN, after the others.
; Out: HL = its tag. Keeps BC.
        block append_variable
append_variable:
        ld hl,(E_LINE)
        dec hl
        call make_room
        ld a,(STRLEN)
        ld (hl),a
        ret

; Finds the value of a numeric target, making the variable if it is new. Out: HL.
        block number_target
number_target:
        ld hl,(DEST)
        bit NEW_VARIABLE,(iy+FLAGX-SYSVARS)
        ret z
        ld bc,NUMBER_SIZE
_count: inc bc
        call skip_blanks
        call is_alphanumeric
        jr c,_count
        call append_variable
        inc hl
        bit TAG_SHORT_BIT,a
        ret nz
        dec hl
        set TAG_EXTENDED,(hl)
        ex de,hl
        ld hl,(DEST)
_copy:  call skip_blanks
        call is_alphanumeric
        jr nc,_named
        inc de
        ld (de),a
        jr _copy
_named: ex de,hl
        set TOP_BIT,(hl)
        inc hl
        ret

; INPUT target: leaves the program for the editor, which comes back at finish_input.
QUOTE_PAIR      equ 2
        block input_statement
input_statement:
        call read_target
        call end_of_statement
        ld a,(PPC + 1)
        inc a
        jr nz,_ask
        fail REPORT_TYPED_INPUT
_ask:   ld hl,(S_POSN)
        ld (T_ADDR),hl
        call empty_edit_line
        bit NUMERIC,(iy+FLAGX-SYSVARS)
        jr nz,_edit
        ld hl,(E_LINE)
        ld bc,QUOTE_PAIR
        call make_room
        ld (hl),QUOTE
        inc hl
        ld (hl),CURSOR
        inc hl
        ld (hl),QUOTE
_edit:  set INPUT_MODE,(iy+FLAGX-SYSVARS)
        pop hl
        jp redraw

; Gives the screen back to the program, assigns the edit line, and goes on with the next line.
        block finish_input
finish_input:
        ld hl,continue_program
        push hl
        res INPUT_MODE,(iy+FLAGX-SYSVARS)
        call reset_lower_screen
        ld bc,(T_ADDR)
        call locate
        jp input_answer

; DIM name(size, ...): replaces any variable of that name by a blank array. The sizes wait on
; the calculator stack.
        block dim_statement
dim_statement:
        call find_variable
        call nc,_delete
        bit TAG_SCALAR_BIT,c
        jp nz,nonsense
        set TAG_EXTENDED,c
        ld (STRLEN),bc
        ld hl,NUMBER_SIZE               ; bytes of data so far
        bit TAG_SHORT_BIT,c
        jr z,_sizes
        ld l,1
_sizes: ld bc,OPEN                      ; B counts the dimensions
_size:  inc b
        push bc
        push hl
        call expect_number
        pop hl
        call _grow
        pop bc
        ex de,hl
        rst current_code
        ex de,hl
        ld c,COMMA
        cp c
        jr z,_size
        ex de,hl
        call expect_close
        call end_of_statement
        push bc
        push de
        ld l,b
        ld h,0
        inc hl                          ; the header and the count of dimensions are two words
        inc hl
        add hl,hl
        add hl,de
        jp c,no_room
        ld b,h
        ld c,l
        call append_variable
        dec bc
        dec bc
        dec bc
        call store_length
        ld h,d
        ld l,e
        call fill_blank
        pop bc
        sbc hl,bc
        pop af
        ld (de),a
_store: push af
        push hl
        call pop_integer
        pop hl
        dec hl
        ld (hl),b
        dec hl
        ld (hl),c
        pop af
        dec a
        jr nz,_store
        ret
_delete:
        rst only_if_running
        push bc
        call delete_item
        pop bc
        ret
_grow:  rst only_if_running
        push hl
        rst calculate
        db C_DUPLICATE, C_END
        call pop_integer
        pop hl
        or b
        jp z,bad_subscript
        jp multiply_words
