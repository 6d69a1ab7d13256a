; The annex: routines that only programs call, and few of those, so the image has no room for them.
; Zeddy shows it in place of the font for as long as the CPU runs here. So a routine may call the
; image freely, but can hand it no data: neither a report's byte nor the calculator's literals.

ANNEX_SIZE      equ $1F0        ; a ZXpand's routines follow

        fixed annex, FONT_ADDRESS

; Opens BC bytes of workspace. Out: DE = the first, HL = the last. Keeps BC.
        rare take_workspace, $0030
        call take_workspace
        jr find_last

; As point_after, from CH_ADD.
        rare point_to_next, $0049
        ld hl,(CH_ADD)
        jp point_after

; Steps HL on, for a loop that loads or saves. At E_LINE, it returns from that loop's routine
; instead, with the display resumed. Keeps BC.
        rare end_of_image, $01FC
        call next_image_byte
        ret c
        pop hl
        jp resume_display

; SAVE, of the name that the expression at CH_ADD gives.
        rare save_expression, $02F6
        call read_name
        jp save_statement

; LOAD, in the same way.
        rare load_expression, $0340
        call read_name
        jp load_statement

; Evaluates the expression at CH_ADD, which must be a string.
read_name:
        call expression
        bit NUMERIC,(iy+FLAGS-SYSVARS)
        ret z
        jp nonsense

; Saves under the name at HL, whose last character is inverse. In: the display is off.
        rare save_name_at_hl, $02FC
        ex de,hl
; The same with DE.
        rare save_terminated, $02F5
        rare save_terminated_too, $02FB
        call measure_name
        jp save_named

; Loads the program with such a name at DE, or any if carry is set. In: the display is off.
        rare load_terminated, $0343
        ld bc,0
        jr c,load_any_name
; The same, with the top bit of D set for any.
        rare load_terminated_too, $0347
        ld bc,0
        bit TOP_BIT,d
        jr nz,load_any_name
        call measure_name
        call copy_to_workspace
        call find_last
        res TOP_BIT,(hl)
load_any_name:
        jp load_named

; Out: BC = the length of the name at DE. Keeps DE.
measure_name:
        ld bc,0
        ld h,d
        ld l,e
_count: inc c
        bit TOP_BIT,(hl)
        inc hl
        jr z,_count
        ret

; Out: HL = the last of BC bytes at DE. Keeps BC, DE.
find_last:
        ld h,d
        ld l,e
        add hl,bc
        dec hl
        ret

; Reads a byte from tape, or stops on BREAK. Out: C. Keeps DE, HL.
        rare read_tape_byte, $034C
read_tape_byte:
        call load_byte
        ld c,a
        ret c
        call stop_on_break
        jr read_tape_byte

; NEW, with RAMTOP just above BC, or where the RAM ends before that. In: the display is off.
        rare new_below, $03CB
new_below:
        ld hl,RAM_START
        inc bc
_next:  ld (hl),1
        dec (hl)
        jr nz,_found
        inc hl
        ld a,l
        xor c
        jr nz,_next
        ld a,h
        xor b
        jr nz,_next
_found: jp initialise

; Leaves the program for the editor, with no variables.
        rare clear_and_edit, $0410
        call clear_variables
; The same, with them. It lists the program in SLOW.
        rare list_and_edit, $0413
        call slow
        ld de,new_command
        jr leave_program

; Leaves the program for the editor, with the screen as it is.
        rare edit, $046F
        call empty_edit_line
        ld de,redraw
        jr leave_program

; Ends the program with the report in ERR_NR.
        rare end_program, $06AE
        ld de,show_report
; Goes to DE, with SP as the editor has it.
leave_program:
        ld sp,(ERR_SP)
        pop hl
        ex de,hl
        jp (hl)

; Prints the number of the line at HL in four columns. Out: HL = its second byte. Keeps DE.
        rare print_number_of_line, $0AA5
        push de
        ld a,(hl)
        inc hl
        push hl
        ld l,(hl)
        ld h,a
; Prints HL in four columns, pops HL and DE, and returns.
        rare print_columns, $0AAB
        ld e,SPACE
; The same, with E as for print_place.
        rare print_filled, $0AAD
        call print_line_number
        pop hl
        pop de
        ret

; Empties the workspace, and runs the statement at CH_ADD.
        rare run_one_statement, $0CC1
        call clear_workspace
        jp statement

; Multiplies HL by DE, or stops with report 4. Keeps BC, DE.
        rare multiply_by_de, $1305
        push bc
        ld b,d
        ld c,e
        call multiply_words
        pop bc
        ret

; Empties the calculator stack, and points MEM at MEMBOT. Keeps BC, DE.
        rare clear_calculator, $14BC
        ld hl,MEMBOT
        ld (MEM),hl
        ld hl,(STKBOT)
        jp end_workspace

; Stores B, C, E and D downwards from HL. Out: HL = where D went.
        rare store_downwards, $0724
        ld (hl),b
        dec hl
        ld (hl),c
        dec hl
        ld (hl),e
        dec hl
        ld (hl),d
        ret

; As insert_bytes, for one.
        rare insert_byte, $099B
        ld bc,1
; As make_room. Out: HL = the byte before the room, DE = its last, BC = 0.
        rare insert_bytes, $099E
        rare insert_bytes_too, $09A3
        call make_room
        dec hl
        ld d,h
        ld e,l
        add hl,bc
        ex de,hl
        ld bc,0
        ret

; As push_string_entry, with A = 0.
        rare push_string_too, $12C2
        xor a
; As push_entry, and notes that the last value is a string.
        rare push_string_entry, $12C3
        res NUMERIC,(iy+FLAGS-SYSVARS)
        jp push_entry

; As LOAD "". RAND USR 836, or 837, loads a program without starting it (see statement).
        rare load_any, $0344
        rare load_any_too, $0345
        call push_empty
        jp load_statement

; Pops a number of magnitude up to 255, or stops with report B. Out: A = that, C = its sign.
        rare pop_signed_byte, $0C02
        call pop_with_sign
        ld a,h
        ld c,l
        ret

; Stops with report 4 unless one more number fits. Keeps A, DE, HL.
        rare check_room_for_number, $19EB
        push de
        push hl
        ld bc,NUMBER_SIZE
        call check_room
        pop hl
        pop de
        ret

        if $ > FONT_ADDRESS + ANNEX_SIZE
        .error the annex is too long
        endif
