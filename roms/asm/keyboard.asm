; The keyboard.

; Scans the keyboard and sets MARGIN from the TV link, in 755 T whatever is pressed. The first
; read begins at 20 and, with NMI off, starts the frame sync.
; Out: L has a 0 for each half-row with a key; H has a 0 in bits 1-5 for each column, and in
; bit 0 for SHIFT. A = MARGIN, BC = $FEFE. Keeps DE.
; Each half-row is read once for both, so a key that changes meanwhile is seen whole or not at all.
SHIFT_BIT       equ 0
        entry_block scan_keyboard, $02BB
scan_keyboard:
        ld bc,HIGH_BYTE * FIRST_HALF_ROW + PORT_KEYS
        ld hl,NO_KEY
        in a,(c)
        or 1 << SHIFT_BIT               ; which counts for no half-row or column
_row:   or NOT_KEY_BITS
        cp ALL_ONES
        ccf                             ; carry if no key
        rr l
        and h
        ld h,a
        ret c                           ; 13 T
        nop
        nop
        rlc b
        in a,(c)
        jr c,_row
        jp read_link

; The rest of scan_keyboard. In: A = the first half-row again, for SHIFT and the link. SHIFT is
; read last, so that a key that goes down with it during a scan is never seen without it.
        block read_link
read_link:
        rra
        rl h
        add a,a
        add a,a
        add a,a
        sbc a,a
        and MARGIN_50_HZ - MARGIN_60_HZ
        add a,MARGIN_60_HZ
        ld (MARGIN),a
        ret c                           ; 24 T
        nop
        nop
        ret nc

; Records a frame's keys. KEY_READY is set for one frame when a key has been down for two
; after four with none, and when PAUSE has counted FRAMES down to 0.
; In: HL = the keys. Out: HL = CDFLAG.
; It has no branches, so that it always takes NOTE_KEYS_TIME with its call.
RELEASE_COUNT   equ %00001111
        block note_keys
note_keys:
        ld de,(LAST_K)
        ld (LAST_K),hl
        and a
        sbc hl,de
        ld a,h
        or l
        ld hl,DEBOUNCE
        or (hl)
        ld c,a                          ; 0 if the keys are steady and a new one is due
        ld a,e
        add a,1
        sbc a,a
        ld b,a                          ; 0 if a key was down
        cpl
        srl (hl)
        or (hl)
        and RELEASE_COUNT
        ld (hl),a
        ld a,b
        or c
        sub 1
        sbc a,a
        ld hl,(FRAMES)
        ld de,-1
        add hl,de
        ccf
        adc a,a                         ; not 0 if there is a key, or FRAMES is 0
        ld hl,CDFLAG
        srl (hl)
        add a,e
        rl (hl)
        ret

; Tests BREAK.
; Out: carry clear if SPACE is down. Keeps BC, DE, HL.
        entry_block test_break, $0F46
test_break:
        ld a,BREAK_HALF_ROW
        in a,(PORT_KEYS)
        rra
; Forgets the key that is ready, and accepts no other until all are released. Keeps carry,
; BC, DE, HL.
        entry reset_debounce, $0F4B
reset_debounce:
        ld a,ALL_ONES
        ld (DEBOUNCE),a
        res KEY_READY,(iy+CDFLAG-SYSVARS)
        ret

; Decodes a scan.
; In: BC = HL from scan_keyboard. Out: carry if exactly one key is down, with or without SHIFT;
; then A = DE = its number (1-39, shifted 40-78) and HL points at its code.
        entry_block decode_key, $07BD
decode_key:
        ld a,c
        ld de,HIGH_BYTE * KEYS_PER_ROW
        call count_to_key
        ret nc
        ld a,b
        scf
        rra
        jr c,_plain
        ld hl,KEY_COUNT
        add hl,de
        ex de,hl
_plain: ld d,1
        call count_to_key
        ret nc
        ld d,0
        ld hl,plain_keys - 1
        add hl,de
        ld a,e
        scf
        ret

; Adds D to E for each bit below the lowest 0 of A.
; Out: carry if A has exactly one 0. Keeps BC, D.
        block count_to_key
count_to_key:
        cpl
        and a
        ret z
        ld l,a
        ld a,e
_bit:   ld e,a
        add a,d
        srl l
        jr nc,_bit
        ret z
        and a
        ret

; The code of each key in each mode, by half-row, starting with Z.
        fixed plain_keys, $007E
plain_keys:
        db LETTER + 'Z', LETTER + 'X', LETTER + 'C', LETTER + 'V'
        db LETTER + 'A', LETTER + 'S', LETTER + 'D', LETTER + 'F', LETTER + 'G'
        db LETTER + 'Q', LETTER + 'W', LETTER + 'E', LETTER + 'R', LETTER + 'T'
        db DIGIT + '1', DIGIT + '2', DIGIT + '3', DIGIT + '4', DIGIT + '5'
        db DIGIT + '0', DIGIT + '9', DIGIT + '8', DIGIT + '7', DIGIT + '6'
        db LETTER + 'P', LETTER + 'O', LETTER + 'I', LETTER + 'U', LETTER + 'Y'
        db NEWLINE, LETTER + 'L', LETTER + 'K', LETTER + 'J', LETTER + 'H'
        db SPACE, POINT, LETTER + 'M', LETTER + 'N', LETTER + 'B'
shifted_keys:
        db COLON, SEMICOLON, QUERY, SLASH
        db T_STOP, T_LPRINT, T_SLOW, T_FAST, T_LLIST
        db T_QUOTES, T_OR, T_STEP, T_AT_MOST, T_UNEQUAL
        db KEY_EDIT, T_AND, T_THEN, T_TO, KEY_LEFT
        db KEY_RUBOUT, KEY_GRAPHICS, KEY_RIGHT, KEY_UP, KEY_DOWN
        db QUOTE, CLOSE, OPEN, DOLLAR, T_AT_LEAST
        db KEY_FUNCTION, EQUALS, PLUS, MINUS, T_POWER
        db POUND, COMMA, GREATER, LESS, TIMES
; With or without SHIFT. A key that has no function only ends the mode.
function_keys:
        db T_LN, T_EXP, T_AT, KEY_NORMAL
        db T_ASN, T_ACS, T_ATN, T_SGN, T_ABS
        db T_SIN, T_COS, T_TAN, T_INT, T_RND
        ds 2 * KEYS_PER_ROW, KEY_NORMAL
        db T_TAB, T_PEEK, T_CODE, T_CHR, T_STR
        db KEY_NORMAL, T_USR, T_LEN, T_VAL, T_SQR
        db KEY_NORMAL, KEY_NORMAL, T_PI, T_NOT, T_INKEY
; In graphics mode, from A to H, for a key whose code has no inverse. The other places are filled
; only for programs, which find an inverse > at L.
TOP_HALF        equ TOP_LEFT + TOP_RIGHT
LEFT_HALF       equ TOP_LEFT + BOTTOM_LEFT
DIAGONAL        equ TOP_RIGHT + BOTTOM_LEFT
CORNER          equ TOP_HALF + BOTTOM_LEFT
KEYS_BEFORE_A   equ KEYS_PER_ROW - 1
graphics_keys:
        db GREY, GREY_ABOVE, GREY_BELOW, INVERSE + GREY_ABOVE, INVERSE + GREY_BELOW
        db INVERSE + TOP_LEFT, INVERSE + TOP_RIGHT, CORNER, INVERSE + BOTTOM_LEFT, DIAGONAL
        db TOP_LEFT, TOP_RIGHT, INVERSE + CORNER, BOTTOM_LEFT, LEFT_HALF
        db KEY_RUBOUT, KEY_NORMAL, INVERSE + LEFT_HALF, TOP_HALF, INVERSE + TOP_HALF
        db INVERSE + QUOTE, INVERSE + CLOSE, INVERSE + OPEN, INVERSE + DOLLAR, INVERSE + DIAGONAL
        db KEY_NORMAL, INVERSE + GREATER, INVERSE + PLUS, INVERSE + MINUS, INVERSE + GREY

; Gives the code that a key stands for under the present cursor, and ends function mode.
; In: A, DE and HL from decode_key. Out: A.
        block key_in_mode
key_in_mode:
        ld c,(hl)
        sub KEY_COUNT + 1
        jr nc,_mode
        add a,KEY_COUNT
_mode:  add a,function_keys
        ld l,a
        ld a,(MODE)
        cp FUNCTION_MODE
        jr c,_normal
        jr z,_function
        ld a,c
        or INVERSE
        bit KEYWORD_BIT,a
        ret z
        ld e,graphics_keys - KEYS_BEFORE_A - function_keys
        add hl,de
        ld a,(hl)
        ret
_function:
        ld (iy+MODE-SYSVARS),d
        ld a,(hl)
        ret
_normal:
        ld a,c
        bit LETTER_MODE,(iy+FLAGS-SYSVARS)
        ret nz
        call is_letter
        ret nc
        add a,T_NEW - LETTER_A
        ret
