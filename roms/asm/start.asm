; Power-on and NEW.

; Restarts the machine. A tape whose NXTLIN is 0 finds the end of its program here, because
; the first byte is not below END_OF_PROGRAM.
        entry_block restart, $0000
restart:
        out (PORT_NMI_OFF),a
        ld de,RAM_START
        jp size_memory

; Finds the end of RAM, where a byte cannot be written or is a mirror of the first, and
; goes on as NEW does. In: DE = RAM_START.
        fixed size_memory, $03C3 - 20
size_memory:
        di
        ld h,d
        ld l,e
_next:  ld a,h
        add a,high RAM_STEP
        ld h,a
        cp high RAM_LIMIT
        jr z,initialise
        ld (hl),h
        xor a
        ld (de),a
        ld a,(hl)
        cp h
        jr z,_next
        jr initialise

; NEW: clears memory up to RAMTOP and enters the editor.
        entry new_statement, $03C3
        rare new_too, $03C6
new_statement:
        call display_off
        ld hl,(RAMTOP)
; In: HL = RAMTOP.
initialise:
        ld d,h
        ld e,l
_clear: dec hl
        ld (hl),0
        ld a,h
        xor high RAM_START
        or l
        jr nz,_clear
        ld (RAMTOP),de
; Starts BASIC afresh below RAMTOP, with no program. It does not clear memory.
        rare start_basic, $03E5
        ld sp,(RAMTOP)
        ld hl,GOSUB_MARKER
        push hl
        push hl
        ld (ERR_SP),sp
        pop hl
        ld a,high FONT_ADDRESS
        ld i,a
        im 1
        ld iy,SYSVARS
        call display_off
        ld hl,PROGRAM + ROWS + 1        ; no program, and a display file of empty rows
        ld (VARS),hl
_row:   dec l
        ld (hl),NEWLINE
        ld a,l
        cp low PROGRAM
        jr nz,_row
        ld (D_FILE),hl
        call clear_variables
        call empty_printer_buffer
        call clear_screen
        call slow
        jp new_command
