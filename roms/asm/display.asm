; The picture. Drivers in programs count T-states from these entry points, so the time of
; every path here is fixed: figures in comments are T-states since the entry.
;
; A frame is: sync, top margin, character rows, bottom margin. In SLOW the program runs during
; the margins, while NMIs count their lines. In FAST there is a picture only in wait_for_key.

; R runs up to 0, whose bit 6 raises the interrupt that ends a scan line.
R_WHOLE_LINE    equ $DD
R_BEFORE_ROWS   equ $F5         ; a short blank line, from the first NEWLINE of the display
R_BEFORE_MARGIN equ $FB

; Counts FRAMES down, in 57 T. It keeps its top bit, which only PAUSE clears.
count_frame macro
        ld hl,(FRAMES)
        ld a,h
        dec hl
        and TOP_MASK
        or h
        ld h,a
        ld (FRAMES),hl
        endm

; The maskable interrupt: a scan line is over. Starts the next 58 T later, or leaves draw_rows.
; In: B = rows left, C = lines left in this row, HL = this row; the next row is on the stack.
        entry_block end_of_line, $0038
end_of_line:
        dec c
        jp z,next_row
        pop de
        ld de,0                         ; 17 T
        cp (hl)
        ld r,a
        ei
; Passes control to HL in 4 T.
        entry jump_to_hl, $0044
        jp (hl)

; The rest of end_of_line, when the row is over too.
        block next_row
next_row:
        pop hl
        dec b
        ret z
        set GLYPH_HEIGHT_BIT,c          ; in 8 T
        ld r,a
        ei
        jp (hl)

; The NMI: counts a line of margin in A', in 32 T, until that is 0.
        entry_block count_margin_line, $0066
count_margin_line:
        ex af,af'
        inc a
        jp z,margin_over
        ex af,af'
        ret

; Stacks the program's registers, waits for one more NMI to lock to the line sync, and goes on
; through IX 58 T after that.
; Out, through IX: NMI off, HL = the display file's echo; AF, BC and DE are still the program's,
; on which Forty Niner's driver depends. Only an untaken jump spends 7 T and changes nothing.
        block margin_over
margin_over:
        ex af,af'
        push af
        push bc
        push de
        push hl
        ld hl,(D_FILE)
        set ECHO_BIT,h
        jr c,_carry
        halt
        out (PORT_NMI_OFF),a
        jr c,$
        jp (ix)
_carry: halt
        out (PORT_NMI_OFF),a
        jr nc,$
        jp (ix)

; Starts the display, unless DISPLAY_ON already agrees with SLOW_WANTED. A ZX80 has no NMI, so
; there no line is counted in a trial margin, and it stays in FAST.
; Out: HL = CDFLAG. Keeps C, DE.
TRIAL_LOOPS     equ 20          ; for more than a line
        fixed stay_fast, $0207 - 3
stay_fast:
        res SLOW_WANTED,(hl)
        ret
        entry resume_display, $0207
resume_display:
        ld hl,CDFLAG
        ld a,(hl)
        and 1 << DISPLAY_ON | 1 << SLOW_WANTED
        ret pe
        ds 2                            ; NOPs, to reach start_frame
        xor a
        ex af,af'
        out (PORT_NMI_ON),a
        ld b,TRIAL_LOOPS
        djnz $
        out (PORT_NMI_OFF),a
        ex af,af'
        and a
        jr z,stay_fast
        set DISPLAY_ON,(hl)
; Makes the frame sync (from 182 to 1415), reads the keyboard, counts FRAMES, and returns
; at 1608 with the top margin running.
; In: NMI off. Out: IX = standard_picture. Keeps AF, BC, DE, HL.
        entry start_frame, $0220
start_frame:
        push af
        push bc
        push de
        push hl
        push af                         ; 32 T
        pop af
        add hl,bc
        jr frame
; As next_frame, which some drivers skip. It is 4 T late.
        entry after_margin, $0229
        nop
; The bottom margin is over.
frame_over:
        ld a,(CDFLAG)
        rla                             ; DISPLAY_ON
        jp nc,fast_frame
        ret nc                          ; 5 T
frame:  count_frame                     ; 88
        call scan_keyboard              ; 145
; The rest of start_frame, for a driver that has scanned the keyboard itself.
; In: HL = the keys; the program's registers are stacked.
        entry after_scan, $0241
NOTE_KEYS_TIME  equ 278
KEYS_NOTED_TIME equ 917 + NOTE_KEYS_TIME
SYNC_END_TIME   equ 1415
JP_TIME         equ 10
        call note_keys                  ; 917
        idle SYNC_END_TIME - JP_TIME - KEYS_NOTED_TIME
        jp end_sync

; Starts a frame in FAST, with a sync as long as start_frame's. As soon as there is a key, so
; that INKEY$ still finds a short press, it returns from wait_for_key or pause instead.
KEY_TEST_TIME   equ 22
        block fast_frame
fast_frame:
        count_frame
; The same, without counting the frame.
fast_sync:
        call scan_keyboard
        call note_keys
        bit KEY_READY,(hl)
        jp nz,_ready
        idle SYNC_END_TIME - JP_TIME - KEYS_NOTED_TIME - KEY_TEST_TIME
        jp end_sync
_ready: out (PORT_SYNC_OFF),a
        ret

; Ends the frame sync and starts the top margin.
        entry_block end_sync, $0277
end_sync:
        out (PORT_SYNC_OFF),a
        ld hl,(D_FILE)
        set ECHO_BIT,h
        call start_margin
; A value for IX: draws the display file, whose first character is fetched at 174.
; In: HL = its echo.
        entry standard_picture, $0281
standard_picture:
        ld a,R_BEFORE_ROWS
        ld bc,HIGH_BYTE * (ROWS + 1) + 1
        ld r,a                          ; 9 T
        call draw_rows
        dec hl
        call start_margin
; A value for IX: starts the next frame.
        entry next_frame, $028F
        jp frame_over

; Starts a margin of MARGIN lines, and returns through IX when it is over. In SLOW the
; interrupted program runs meanwhile: NMI is on at 91, and the program goes on at 141.
; In, in FAST: HL = the echo of a NEWLINE.
        entry start_margin, $0292
start_margin:
        pop ix
        ld c,(iy+MARGIN-SYSVARS)
        bit DISPLAY_ON,(iy+CDFLAG-SYSVARS)
; The same with C lines. In: IX = what follows; zero flag set for FAST.
        entry margin_of_c, $029B
        jr z,fast_margin
        entry slow_margin_of_c, $029D
        ld a,c
; The same in SLOW with A lines.
        entry margin_of_a, $029E
        dec a
        neg
; The same with A = 1 - lines.
        entry margin_counted, $02A1
        ex af,af'
; The same with that in A'.
        entry margin_ready, $02A2
        out (PORT_NMI_ON),a
; Pops HL, DE, BC and AF, and returns, in 50 T.
        entry restore_registers, $02A4
restore_registers:
        pop hl
        pop de
; The same with only BC and AF.
        entry restore_bc_af, $02A6
        pop bc
        pop af
        ret

; Draws C blank lines, and goes on through IX at the same point in the line as in SLOW.
; In: HL = the echo of a NEWLINE. Keeps HL.
        entry fast_margin, $02A9
fast_margin:
        ld b,1
        ld a,R_BEFORE_MARGIN
        call draw_rows
        ex (sp),hl                      ; 38 T
        ex (sp),hl
        dec hl
        jp (ix)

; Draws character rows; the first byte is fetched at 24.
; In: HL = their echo, B = rows, C = scan lines in the first, A = R for the first line.
; Out: BC = 0, HL = past the last row, interrupts off.
        entry draw_rows, $02B5
draw_rows:
        ld r,a
        ld a,R_WHOLE_LINE
        ei
        jp (hl)

; Turns the display off until resume_display. Keeps all but F.
; An NMI can still be taken just after the OUT. If it ended the margin, it would halt for another
; that never comes, so the count is first put far from its end.
        entry_block display_off, $02E7
display_off:
        bit DISPLAY_ON,(iy+CDFLAG-SYSVARS)
        jr z,_off
        push af
        xor a
        ex af,af'
        xor a
        ex af,af'
        pop af
_off:   out (PORT_NMI_OFF),a
        res DISPLAY_ON,(iy+CDFLAG-SYSVARS)
        ret

; FAST. Keeps all but F.
        entry_block fast, $0F23
        rare early_fast, $0F20          ; where the Sinclair ROM's first edition has it
fast:   res SLOW_WANTED,(iy+CDFLAG-SYSVARS)
        jp display_off

; SLOW. Out: HL = CDFLAG. Keeps C, DE.
        entry_block slow, $0F2B
        rare early_slow, $0F28
slow:   set SLOW_WANTED,(iy+CDFLAG-SYSVARS)
        jp resume_display

; PAUSE n.
        entry_block pause_statement, $0F32
pause_statement:
        call pop_integer
; Shows the picture for BC frames, or for ever if that is 32768 or more, or until a key.
        entry pause, $0F35
        call display_off
        ld (FRAMES),bc
        call fast_sync
        jp end_pause

; Puts FRAMES and the display back as they are outside PAUSE.
        block end_pause
end_pause:
        ld (iy+FRAMES+1-SYSVARS),ALL_ONES
        call resume_display
        jp reset_debounce

; Shows the picture until a key is ready.
        block wait_for_key
wait_for_key:
        ld hl,CDFLAG
        bit DISPLAY_ON,(hl)
        jp z,fast_frame
_poll:  bit KEY_READY,(hl)
        jr z,_poll
        ret
