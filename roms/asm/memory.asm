; Moving memory about, and finding things in it.

; What the machine stack may need beyond a check: 14 bytes for the display, and 8 for our own
; calls. More would stop programs that just fit in 1K on the Sinclair ROM.
STACK_RESERVE   equ 22

; Stops with report 4 unless BC more bytes fit above STKEND.
; Out: DE = STKEND + BC. Keeps A, BC.
        entry_block check_room, $0EC5
check_room:
        ld hl,(STKEND)
; The same above HL.
        entry check_room_above, $0EC8
        add hl,bc
        jr c,no_room
        ld de,STACK_RESERVE
        ex de,hl
        add hl,de
        jr c,no_room
        sbc hl,sp
        ret c
        rare no_room, $0ED3
no_room:
        fail REPORT_NO_ROOM

; Deletes the line or variable at HL. Keeps HL.
        fixed delete_item, $0A5D - 5
delete_item:
        call next_item
        jr delete_bytes
; Deletes from DE up to HL. Out: HL = the old DE.
        entry delete_range, $0A5D
delete_range:
        call difference
; Deletes BC bytes at HL. Keeps HL.
        entry delete_bytes, $0A60
delete_bytes:
        push hl
        ld d,h
        ld e,l
        xor a
        ld h,a
        ld l,a
        sbc hl,bc
        ex (sp),hl
        push hl
        add hl,bc
        jr move_tail

; Opens one byte at HL, as make_room does.
open_byte:
        ld bc,1
; Opens BC bytes at HL. The byte at HL is left there as well as moved, and pointers to it stay.
; Keeps BC, HL.
make_room:
        push bc
        push hl
        call check_room
        pop de
        push de
        ld h,d
        ld l,e
        add hl,bc
        ex de,hl
; Moves everything from HL up to STKEND to DE. The place of the change and its size are stacked.
move_tail:
        push de
        ex de,hl
        ld hl,(STKEND)
        call difference
        pop de
        call move_bytes
        pop hl
        pop bc
        jp adjust_pointers

; Adds BC to each pointer from D_FILE to STKEND that is above HL. Keeps BC, HL.
        entry_block adjust_pointers, $09AD
adjust_pointers:
        ex de,hl
        ld hl,D_FILE
_pointer:
        ld a,e
        sub (hl)
        inc hl
        ld a,d
        sbc a,(hl)
        jr nc,_next
        dec hl
        ld a,(hl)
        add a,c
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,b
        ld (hl),a
_next:  inc hl
        ld a,l
        cp low (STKEND + WORD_SIZE)
        jr nz,_pointer
        ex de,hl
        ret

; Copies BC bytes, which may be none, from HL to DE. The two may overlap.
        block move_bytes
move_bytes:
        ld a,b
        or c
        ret z
        sbc hl,de
        add hl,de
        jr c,_upwards
        ldir
        ret
_upwards:
        add hl,bc
        ex de,hl
        add hl,bc
        ex de,hl
        dec hl
        dec de
        lddr
        ret

; Copies a number from HL to DE. Out: both are past it, BC = 0. Keeps A.
        entry_block copy_number, $19F6
copy_number:
        ld bc,NUMBER_SIZE
        ldir
        ret

; Finds a program line.
; In: HL = its number. Out: HL = that line or the next, DE = the one before (or the first);
; zero flag if the number is exact.
; The search only asks whether a line is too low, and leaves exactness to is_line. Programs are
; paced by it: on the Sinclair ROM a line takes 273 T.
        block find_line
        rare find_line, $09D8
find_line:
        ld b,h
        ld c,l
        ld hl,PROGRAM
        ld d,h
        ld e,l
        jr _line
_pass:  push bc
        call next_item
        pop bc
        ex de,hl
_line:  ld a,(hl)
        cp END_OF_PROGRAM
        ret nc
        inc hl
        ld a,(hl)
        dec hl
        sub c
        ld a,(hl)
        sbc a,b
        jr c,_pass
; Out: zero flag if the line at HL has the number in BC. Keeps BC, DE, HL.
        rare is_line, $09EA
is_line:
        push hl
        call number_of_line
        and a
        sbc hl,bc
        pop hl
        ret

; Steps over the line or variable at HL. Its first byte gives the size of its fixed part, which
; grows by the rest of a long name, or by the length with which that part ends.
; Out: BC = its size, DE = the next one. Keeps HL.
ARRAY_HEADER    equ 1 + WORD_SIZE       ; a string's too
        entry_block next_item, $09F2
next_item:
        ld d,h
        ld e,l
        ld a,(hl)
        ld bc,LINE_HEADER
        cp END_OF_PROGRAM
        jr c,_length
        ld c,1 + NUMBER_SIZE + LOOP_FIELDS
        cp 1 << TAG_EXTENDED | KIND_NUMBER
        jr nc,_end
        ld c,ARRAY_HEADER
        bit TAG_SCALAR_BIT,a
        jr z,_length
        ld c,1 + NUMBER_SIZE
        rla
        jr nc,_end
_name:  inc hl
        inc bc
        bit TOP_BIT,(hl)
        jr z,_name
        jr _end
_length:
        add hl,bc
        dec hl
        ld a,(hl)
        dec hl
        ld l,(hl)
        ld h,a
        add hl,bc
        ld b,h
        ld c,l
_end:   ld h,d
        ld l,e
        add hl,bc
        ex de,hl
        ret

; In: DE = a start, HL = an end. Out: BC = the distance, HL = the start, DE = the end.
        block difference
        rare difference, $0A17
difference:
        and a
        sbc hl,de
        ld b,h
        ld c,l
        add hl,de
        ex de,hl
        ret

; Takes BC bytes of workspace, which last until the end of the statement.
; Out: DE = their start. Keeps BC.
        block take_workspace
take_workspace:
        ld hl,(E_LINE)                  ; which must stay, even if the workspace is empty
        push hl
        ld hl,(CH_ADD)                  ; and so must this, even if it is above RAMTOP
        push hl
        ld hl,(STKBOT)
        dec hl
        call make_room
        inc hl
        ex de,hl
        pop hl
        ld (CH_ADD),hl
        pop hl
        ld (E_LINE),hl
        ret

; CLEAR: deletes the variables and all above them.
        entry_block clear_variables, $149A
clear_variables:
        ld hl,(VARS)
; Ends the variables at HL.
        entry end_variables, $149D
        ld (hl),END_OF_VARIABLES
        inc hl
        ld (E_LINE),hl
; Empties the edit line, the workspace and the calculator stack. Out: HL = E_LINE.
clear_workspace:
        ld hl,MEMBOT
        ld (MEM),hl
        rare clear_workspace, $14A3
        ld hl,(E_LINE)
; Makes HL the end of the workspace, with an empty calculator stack. Keeps HL.
        rare end_workspace, $14A6
end_workspace:
        ld (STKBOT),hl
        ld (STKEND),hl
        ret
