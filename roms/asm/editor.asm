; The editor. The line being typed is at E_LINE, with a CURSOR code in it and NEWLINE at its end.
;
; The editor runs with SP just above ERR_SP, so a report from anything that it calls comes back
; as a return from that call, and `succeeded` tells the two apart. That is how it learns of
; a syntax error, a full screen or full memory.

; Starts an empty line.
        block new_command
new_command:
        call empty_edit_line
        ld (iy+DF_SZ-SYSVARS),LOWER_ROWS
; Lists the program from S_TOP, moving that until the current line shows: by one line if the
; screen ended in it, or else to the line before it.
relist: ld hl,(E_PPC)
        ld de,(S_TOP)
        and a
        sbc hl,de
        add hl,de
        jr c,_list
        ex de,hl
_list:  ld (S_TOP),hl
        call list_page
        call succeeded
        jr nz,redraw
        ld hl,(E_PPC)
        ld de,(T_ADDR)
        sbc hl,de
        jr c,redraw
        ld hl,(E_PPC)
        jr z,_nudge
        call find_line
        ex de,hl
        call number_of_line
        ld de,(S_TOP)
        inc de
        and a
        sbc hl,de
        add hl,de
        jr nc,_list
_nudge: ld hl,(S_TOP)
        inc hl
        call find_line
        call number_of_line
        jr nc,redraw
        ex de,hl
        ld hl,(E_PPC)
        and a
        sbc hl,de
        ex de,hl
        jr nc,_list

; Shows the edit line, taking more rows for the lower screen until it fits.
redraw: call remove_hidden_values
_draw:  ld a,(DF_SZ)
        ld (BERG),a
        call draw_edit_line
        ld a,(BERG)
        ld (DF_SZ),a
        call succeeded
        jr nz,next_key
        cp ROWS
        jr nc,next_key
        inc (iy+DF_SZ-SYSVARS)
        jr _draw

; Waits for a key and acts on it.
next_key:
        hook EDITOR_WAIT
_wait:  call wait_for_key
        ld bc,(LAST_K)
        call reset_debounce
        call decode_key
        jr nc,_wait
        hook KEY_TAKEN
        ld (iy+ERR_NR-SYSVARS),REPORT_OK
        ld (iy+X_PTR+1-SYSVARS),d
        call key_in_mode
        ld c,a
        sub KEY_UP
        cp KEY_FUNCTION + 1 - KEY_UP
        jr c,_command
        ld a,c
        call insert_code
        call succeeded
        jr redraw
_command:
        ld e,a
        ld d,0
        ld hl,editing_keys
        add hl,de
        ld e,(hl)
        add hl,de
        push hl
        jp find_cursor

; What KEY_UP to KEY_FUNCTION do. Each is entered with HL = the cursor, and does not return.
editing_keys:
        db key_up - $
        db key_down - $
        db key_left - $
        db key_right - $
        db key_graphics - $
        db key_edit - $
        db key_newline - $
        db key_rubout - $
        db key_normal - $
        db key_function - $

key_left:
        call step_left
        jr swap_cursor
key_right:
        ld d,h
        ld e,l
        inc hl
        ld a,(hl)
        cp NEWLINE
        jr z,key_done
; Exchanges the code at HL with the cursor at DE.
swap_cursor:
        ld a,(hl)
        ld (de),a
        ld (hl),CURSOR
key_done:
        jp redraw

key_rubout:
        call step_left
        call delete_byte
        jr key_done

; In: HL = the cursor. Out: DE = the cursor, HL = the code before it. At the start of the line
; it does not return, and the key is done.
step_left:
        ld de,(E_LINE)
        call difference
        ld h,d
        ld l,e
        dec hl
        ret nz
        pop hl
        jr key_done

key_graphics:
        ld a,GRAPHICS_MODE
        jr set_mode
key_function:
        ld a,FUNCTION_MODE
        jr set_mode
key_normal:
        xor a
set_mode:
        ld (MODE),a
        jr key_done

key_up: ld hl,(E_PPC)
        call find_line
        ex de,hl
        jr key_moved
key_down:
        ld hl,(E_PPC)
        inc hl
        call find_line_or_last
key_moved:
        call number_of_line
; Makes HL the current line if carry is set, except during INPUT.
select_line:
        bit INPUT_MODE,(iy+FLAGX-SYSVARS)
        jr nz,key_done
        jr nc,_list
        ld (E_PPC),hl
_list:  jp relist

key_edit:
        call empty_edit_line
        bit INPUT_MODE,(iy+FLAGX-SYSVARS)
        call z,fetch_current_line
        call succeeded
        jr key_done

; Checks the line's syntax. If that is good, answers the INPUT, stores the line or runs it.
key_newline:
        res RUNNING,(iy+FLAGS-SYSVARS)
        call interpret_edit_line
        ld a,(ERR_NR)
        call succeeded
        jr nz,_good
        cp REPORT_NO_ROOM
        jr z,_refused
        ld hl,(CH_ADD)
        ld (X_PTR),hl
_refused:
        and a
        jr select_line
_good:  ld (iy+FLAGS-SYSVARS),1 << RUNNING
        call find_cursor
        call delete_byte
        bit INPUT_MODE,(iy+FLAGX-SYSVARS)
        jp nz,finish_input
        call clear_screen
        ld (iy+DF_SZ-SYSVARS),LOWER_ROWS
        ld hl,TYPED_LINE
        ld (PPC),hl
        call read_line_number
        ld a,b
        or c
        jr nz,_store
        rst current_code
        cp NEWLINE
        jr z,_stored
        ld hl,(D_FILE)
        jp run_line
_store: call display_off                ; the ULA must not run the display file while that moves
        call store_line
        call resume_display
        bit TOP_BIT,(iy+ERR_NR-SYSVARS)
        jp z,show_report
_stored:
        jp new_command

; Tells whether the editor's last call ended without a report, and forgets the report.
; Out: zero flag clear if so; carry clear. Keeps A, BC, DE.
        block succeeded
succeeded:
        ld hl,ERR_NR
        and a
        bit TOP_BIT,(hl)
        ld (hl),REPORT_OK
        ret

; Clears the screen and lists from S_TOP, or from the line before if there is no such line.
        block list_page
list_page:
        call clear_screen
        ld hl,(S_TOP)
        call find_line
        jr z,_list
        ex de,hl
_list:  jp list_from_line

; In: HL = a line number. Out: HL = that line or the next, or the last if there is neither.
        block find_line_or_last
find_line_or_last:
        call find_line
        ld a,(hl)
        cp END_OF_PROGRAM
        ret c
        ex de,hl
        ret

; Clears the lower screen, and prints the edit line below its first row. Sets DF_SZ to 0.
        block draw_edit_line
draw_edit_line:
        call clear_lower_screen
        ld b,(iy+S_POSN+1-SYSVARS)
        dec b
        call locate_row
        set AFTER_SPACE,(iy+FLAGS-SYSVARS)
        ld (iy+DF_SZ-SYSVARS),0
        ld hl,(E_LINE)
        jp list_text

; Clears the lower screen, taking it to be at least LOWER_ROWS.
        block clear_lower_screen
        rare clear_lower_screen, $0A1F
clear_lower_screen:
        ld a,(DF_SZ)
        ld b,LOWER_ROWS
        cp b
        jr c,_clear
        ld b,a
_clear: jp clear_rows

; Clears the lower screen, and shrinks it to LOWER_ROWS.
        block reset_lower_screen
reset_lower_screen:
        call clear_lower_screen
        ld (iy+DF_SZ-SYSVARS),LOWER_ROWS
        ret

; Leaves only the cursor in the edit line, and no syntax error marker.
        block empty_edit_line
        rare empty_edit_line, $14AD
empty_edit_line:
        call clear_workspace
        ld (hl),CURSOR
        inc hl
        ld (hl),NEWLINE
        inc hl
        xor a
        ld (X_PTR + 1),a
        ld (MODE),a
        jp end_workspace

; Out: HL = the cursor in the edit line. Keeps BC.
        block find_cursor
find_cursor:
        ld hl,(E_LINE)
_next:  call step_over_code
        cp CURSOR
        jr nz,_next
        dec hl
        ret

; Inserts A before the cursor. Out: HL = where it went.
        block insert_code
insert_code:
        push af
        call find_cursor
        call open_byte
        pop af
        ld (hl),a
        ret

; Deletes the byte at HL. Keeps HL.
        block delete_byte
delete_byte:
        ld bc,1
        jp delete_bytes

; Removes from the edit line the values that a syntax check or EDIT has put after literals.
        block remove_hidden_values
remove_hidden_values:
        ld hl,(E_LINE)
_next:  ld a,(hl)
        cp NEWLINE
        ret z
        ld bc,1 + NUMBER_SIZE
        cp NUMBER_MARK
        inc hl
        jr nz,_next
        dec hl
        call delete_bytes
        jr _next

; Copies the current line, or the last if it is past the end, to the empty edit line, with the
; cursor after its number. Line 0, which guards machine code, is left alone.
        block fetch_current_line
fetch_current_line:
        ld hl,(E_PPC)
        call find_line_or_last
        ld d,h
        ld e,l
        call number_of_line
        jp nc,reset_lower_screen
        or l
        jp z,reset_lower_screen
        ex de,hl
        push hl
        call next_item
        dec bc                          ; the digits replace the header, and there is a NEWLINE
        ld hl,(E_LINE)
        call make_room
        ld d,h
        ld e,l
        ld (DF_CC),hl                   ; so that the number is printed into the edit line
        ld hl,HIGH_BYTE * TOP_ROW + LEFT_EDGE
        ld (S_POSN),hl
        pop hl
        push hl
        inc de
        ldir
        ld b,NUMBER_COLUMNS
        ld hl,(E_LINE)
_blank: ld (hl),b                       ; anything but NEWLINE
        inc hl
        djnz _blank
        ld (hl),CURSOR
        pop hl
        jp print_number_of_line

; Puts the edit line into the program in place of any line with its number. With no text, it
; only deletes that line.
; In: BC = the number, CH_ADD = the text.
        block store_line
store_line:
        ld (E_PPC),bc
        ld h,b
        ld l,c
        call find_line
        push af
        push hl
        rst current_code
        cp NEWLINE
        pop de
        jr z,_delete
        push de
        ex de,hl
        ld hl,(STKBOT)
        call difference
        pop hl
        push bc
        rept LINE_HEADER
        inc bc
        endm
        dec hl                          ; so that D_FILE moves if it is here
        call make_room
        inc hl
        ld de,(E_PPC)
        ld (hl),d
        inc hl
        ld (hl),e
        pop bc
        call store_length
        ld hl,(CH_ADD)
        ldir
_delete:
        pop af
        ret nz
        ex de,hl
        jp delete_item

; Stores BC in the two bytes after HL. Out: DE = the byte after those. Keeps BC.
        block store_length
store_length:
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ex de,hl
        ret
