; SAVE and LOAD. A tape holds the name, with its last character inverted, and then memory from
; VERSN up to E_LINE. Bits go top first, each a burst of pulses and a gap.

ZERO_PULSES     equ 4
ONE_PULSES      equ 9
HIGH_LOOPS      equ 37          ; of 13 T: 152 microseconds with the code around them
LOW_LOOPS       equ 35          ; 149 microseconds
GAP_LOOPS       equ 322         ; of 13 T: 1350 microseconds more
LEADER_GAPS     equ 3750        ; 5 seconds

; LOAD samples the port about every 30 microseconds.
SILENCE_SAMPLES equ 195         ; there is no program here
GAP_SAMPLES     equ 16          ; the burst is over
NOISE_SAMPLES   equ GAP_SAMPLES + 18    ; a burst and its gap are longer than this
ONE_SAMPLES     equ GAP_SAMPLES + 63    ; and than this, for a 1

LOADED_BC       equ $00FF       ; what code that LOAD has put on the stack finds on the Sinclair ROM

; Gets the name and turns the display off.
; Out: DE = its start, BC = its length, HL = its last character; zero flag if it is empty.
        block tape_name
tape_name:
        call pop_entry
        call display_off
        ld h,d
        ld l,e
        add hl,bc
        dec hl
        ld a,b
        or c
        ret

; SAVE name.
        block save_statement
save_statement:
        call tape_name
        jr nz,_named
        rare no_name, $02F4
        fail REPORT_NO_NAME
_named: set TOP_BIT,(hl)
save_named:
        call reset_debounce             ; as testing BREAK will, before that is saved
        hook SAVE_START
        ld hl,LEADER_GAPS
_leader:
        call save_gap
        dec hl
        ld a,h
        or l
        jr nz,_leader
        ex de,hl
_name:  call save_byte
        bit TOP_BIT,(hl)
        inc hl
        jr z,_name
        ld hl,VERSN
_image: call save_byte
        call next_image_byte
        jr c,_image
        hook SAVE_DONE
        jp resume_display

; Writes the byte at HL to tape. Keeps HL.
        entry_block save_byte, $031E
save_byte:
        ld e,(hl)
; The same with E.
        entry save_e, $031F
        ld d,BYTE_BITS
_bit:   ld c,ZERO_PULSES
        rlc e
        jr nc,_pulse
        ld c,ONE_PULSES
_pulse: out (PORT_SYNC_OFF),a
        ld b,HIGH_LOOPS
        djnz $
        in a,(PORT_KEYS)
        ld b,LOW_LOOPS
        djnz $
        dec c
        jr nz,_pulse
        call save_gap
        dec d
        jr nz,_bit
        ret

; Keeps the tape signal low for the gap after a burst. Stops on BREAK. Keeps C, DE, HL.
        block save_gap
save_gap:
        call stop_on_break
        ld b,low GAP_LOOPS
        djnz $
        djnz $                          ; 256 more
        ret

; Steps HL on. Out: carry if it is still below E_LINE. Keeps BC, DE.
        block next_image_byte
next_image_byte:
        inc hl
        ld a,l
        sub (iy+E_LINE-SYSVARS)
        ld a,h
        sbc a,(iy+E_LINE+1-SYSVARS)
        ret

; LOAD name, or the first program if the name is empty. Once memory is being overwritten,
; a dropout or BREAK leaves nothing to go back to, and ends in NEW.
        block load_statement
load_statement:
        call tape_name
load_named:
        hook LOAD_START
        ld b,c
_search:
        call stop_on_break
        call load_byte
        jr c,_search                    ; a program starts only after a silence
_listen:
        ld h,d
        ld l,e
        ld c,b                          ; characters left to match
_name:  call load_byte
        jr nc,_silence
        inc b
        dec b
        jr z,_any
        dec c
        jr nz,_match
        xor INVERSE
_match: cp (hl)
        inc hl
        jr nz,_search
        inc c
        dec c
        jr nz,_name
        jr _found
_silence:
        call stop_on_break
        jr _listen
_any:   rla
        jr nc,_name
_found: ld (iy+E_LINE+1-SYSVARS),ALL_ONES
        ld hl,VERSN
_image: call load_byte
        jp nc,new_statement
        ld (hl),a
        call next_image_byte
        jr c,_image
        hook LOAD_DONE
; A CDFLAG that says that the display is on leaves it off, as on the Sinclair ROM, and some games
; rely on that. Where no program starts, it would only leave the editor dead.
        ld bc,(NXTLIN)
        ld a,(bc)
        cp END_OF_PROGRAM
        call nc,display_off
        ld bc,LOADED_BC
        jp resume_display

; Reads a byte from tape. A bit is told by the length of its burst.
; Out: carry and A; or no carry, after a silence or BREAK. Keeps BC, DE, HL.
        block load_byte
load_byte:
        push bc
        push de
        ld e,1                          ; this bit falls out when the byte is whole
_bit:   ld b,SILENCE_SAMPLES
_wait:  call sample_tape
        out (PORT_SYNC_OFF),a
        jr c,_burst
        djnz _wait
        jr _done
_burst: ld c,0
_high:  ld b,GAP_SAMPLES
_low:   inc c
        jr z,_done                      ; far too long for a bit
        call sample_tape
        jr c,_high
        djnz _low
        ld a,c
        cp NOISE_SAMPLES
        jr c,_bit
        add a,-ONE_SAMPLES
        rl e
        jr nc,_bit
_done:  ld a,e
        pop de
        pop bc
        ret

; Samples the tape. That starts the sync, which stays on through a burst and draws it as a band.
; Out: carry during a pulse, unless BREAK is down. Keeps BC, DE, HL.
sample_tape:
        ld a,BREAK_HALF_ROW
        in a,(PORT_KEYS)
        rrca
        ret nc
        rla
        rla
        ret
