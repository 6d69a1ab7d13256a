; LET, INPUT and DIM.

; Reads what is to be assigned to, and describes it in DEST, STRLEN and FLAGX:
; - a new variable: DEST = its name, STRLEN = its tag;
; - a number: DEST = the byte before its value;
; - a string or part of one: DEST = its text, STRLEN = its length.
; The rest of STRLEN gets what it is seen to hold on the Sinclair ROM.
        block read_target
read_target:
        call find_variable
; The same, from find_variable's results. Out: HL = DEST.
note_target:
        ld a,b
        ld (iy+FLAGX-SYSVARS),0
        jr nc,_exists
        cp OPEN
        jp z,no_variable
        ex de,hl
        set NEW_VARIABLE,(iy+FLAGX-SYSVARS)
_named: ld a,c
        or KIND_LONG_NAME
        add a,a
        ld b,a
        jr _note
_exists:
        bit TAG_SCALAR_BIT,c
        jr nz,_named
        cp OPEN
        jr z,_part
        bit TAG_EXTENDED,(hl)
        jr nz,_part
        inc (iy+FLAGX-SYSVARS)          ; WHOLE_STRING
_part:  push bc                         ; for SP (see expression)
        call reference
        pop bc
        ld b,d
        ld c,e
        dec hl
        call z,pop_string
_note:  ld (DEST),hl
        ld (STRLEN),bc
        ret

; Checks the edit line as the answer to an INPUT, or assigns it.
        block input_answer
input_answer:
        ld hl,(E_LINE)
        dec hl
        call skip_blanks
        cp T_STOP
        ld a,(FLAGX)
        jr nz,assign
        rst only_if_running
        fail REPORT_BREAK

; LET target = value.
let_statement:
        call read_target
        ld c,EQUALS
        call expect
        ld (iy+T_ADDR-SYSVARS),IN_LET_VALUE
        ld a,(FLAGS)
; Evaluates an expression, and assigns it to the target. In: A has NUMERIC for the target's type.
assign: push af
        call expression
        pop af
        xor (iy+FLAGS-SYSVARS)
        and 1 << NUMERIC
        jp nz,nonsense
        call end_of_statement
        bit NUMERIC,(iy+FLAGS-SYSVARS)
        jr z,assign_string
        call number_target
        ex de,hl
        jp pop_to

; Pops a string into the target. A whole string is made anew at the end of the variables, and the
; workspace is then given back, as X_PTR shows that it is on the Sinclair ROM.
assign_string:
        call pop_entry
        ld a,(FLAGX)
        and 1 << NEW_VARIABLE | 1 << WHOLE_STRING
        jr z,assign_part
        ld (CH_ADD),de                  ; follows the text as memory moves
        rra                             ; WHOLE_STRING
        ld a,(STRLEN)
        jr nc,_append
        ld hl,(DEST)
        dec hl
        dec hl
        dec hl
        ld a,(hl)
_append:
        push af
        push hl
        push bc
        inc bc                          ; the tag and the length
        inc bc
        inc bc
        call append_variable
        pop bc
        call store_length
        ld hl,(CH_ADD)
        call move_bytes
        pop hl
        pop af
        call c,delete_item
        ld de,(E_LINE)
        ld hl,(STKBOT)
        jp delete_range

; Copies the string at DE, BC long, to the target, cutting it or padding it with spaces.
; It takes as much workspace as the Sinclair ROM is seen to.
assign_part:
        push de
        push bc
        ld bc,(STRLEN)
        call take_workspace
        ld h,b
        ld l,c
        pop bc
        pop de
        and a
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

; Adds a variable of BC bytes, with the tag in A, after the others.
; Out: HL = its tag. Keeps A, BC.
        block append_variable
append_variable:
        push af
        ld hl,(E_LINE)
        dec hl
        call make_room
        pop af
        ld (hl),a
        ret

; Finds the value of a numeric target, making the variable if it is new. Out: HL.
        block number_target
number_target:
        ld hl,(DEST)
        bit NEW_VARIABLE,(iy+FLAGX-SYSVARS)
        jr z,_value
        ld bc,NUMBER_SIZE
_count: inc bc
        call skip_blanks
        call is_alphanumeric
        jr c,_count
        ld a,(STRLEN)
        call append_variable
        bit TAG_SHORT_BIT,a
        jr nz,_value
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
_value: inc hl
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
        ld a,1 << INPUT_MODE | 1 << NUMERIC
        bit NUMERIC,(iy+FLAGS-SYSVARS)
        jr nz,_edit
        ld hl,(E_LINE)
        ld bc,QUOTE_PAIR
        call make_room
        ld (hl),QUOTE
        inc hl
        ld (hl),CURSOR
        inc hl
        ld (hl),QUOTE
        ld a,1 << INPUT_MODE
_edit:  ld hl,FLAGX
        or (hl)
        ld (hl),a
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
; the machine stack.
        block dim_statement
dim_statement:
        call find_variable
        call nc,_delete
        bit TAG_SCALAR_BIT,c
        jp nz,nonsense
        ld d,0                          ; counts the dimensions
        ld e,c
        ld hl,NUMBER_SIZE               ; bytes of data so far
        bit TAG_SHORT_BIT,c
        ld c,OPEN
        jr z,_size
        ld l,1
_size:  inc d
        push hl                         ; twice for SP (see expression)
        push hl
        push hl
        call expect
        call bound
        rst current_code
        pop hl
        pop hl
        pop hl
        bit RUNNING,(iy+FLAGS-SYSVARS)
        jr z,_next
        push bc
        push af
        ld a,b
        or c
        jp z,bad_subscript
        call multiply_words
        pop af
_next:  ld c,COMMA
        cp c
        jr z,_size
        push hl
        call expect_close
        pop hl
        call end_of_statement
        push de
        push hl
        ld a,e
        or 1 << TAG_EXTENDED
        ld e,d
        ld d,0
        ex de,hl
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
_store: pop bc
        dec hl
        ld (hl),b
        dec hl
        ld (hl),c
        dec a
        jr nz,_store
        ret
_delete:
        rst only_if_running
        push bc
        call delete_item
        pop bc
        ret
