; The character set.

SPACE           equ $00
QUOTE           equ $0B
POUND           equ $0C
DOLLAR          equ $0D
COLON           equ $0E
QUERY           equ $0F
OPEN            equ $10
CLOSE           equ $11
GREATER         equ $12
LESS            equ $13
EQUALS          equ $14
PLUS            equ $15
MINUS           equ $16
TIMES           equ $17
SLASH           equ $18
SEMICOLON       equ $19
COMMA           equ $1A
POINT           equ $1B
DIGIT_0         equ $1C
LETTER_A        equ $26
LETTER          equ LETTER_A - 'A'; add an ASCII capital
DIGIT           equ DIGIT_0 - '0'; add an ASCII digit
LETTERS         equ 26
RADIX           equ 10
INVERSE         equ $80
KEYWORD_BIT     equ 6           ; set in every code that has no glyph
GLYPH_MASK      equ $3F

; Block graphics: the quarters that are black, and the greys.
TOP_LEFT        equ $01
TOP_RIGHT       equ $02
BOTTOM_LEFT     equ $04
GREY            equ $08
GREY_BELOW      equ $09
GREY_ABOVE      equ $0A

; Editing keys and markers.
KEY_UP          equ $70
KEY_DOWN        equ $71
KEY_LEFT        equ $72
KEY_RIGHT       equ $73
KEY_GRAPHICS    equ $74
KEY_EDIT        equ $75
NEWLINE         equ $76
KEY_RUBOUT      equ $77
KEY_NORMAL      equ $78         ; ends function or graphics mode
KEY_FUNCTION    equ $79
NUMBER_MARK     equ $7E         ; a literal's value follows
CURSOR          equ $7F

; Keywords.
T_RND           equ $40
T_INKEY         equ $41
T_PI            equ $42
T_QUOTES        equ $C0
T_AT            equ $C1
T_TAB           equ $C2
T_UNUSED        equ $C3
T_CODE          equ $C4
T_VAL           equ $C5
T_LEN           equ $C6
T_SIN           equ $C7
T_COS           equ $C8
T_TAN           equ $C9
T_ASN           equ $CA
T_ACS           equ $CB
T_ATN           equ $CC
T_LN            equ $CD
T_EXP           equ $CE
T_INT           equ $CF
T_SQR           equ $D0
T_SGN           equ $D1
T_ABS           equ $D2
T_PEEK          equ $D3
T_USR           equ $D4
T_STR           equ $D5
T_CHR           equ $D6
T_NOT           equ $D7
T_POWER         equ $D8
T_OR            equ $D9
T_AND           equ $DA
T_AT_MOST       equ $DB
T_AT_LEAST      equ $DC
T_UNEQUAL       equ $DD
T_THEN          equ $DE
T_TO            equ $DF
T_STEP          equ $E0
T_LPRINT        equ $E1
T_LLIST         equ $E2
T_STOP          equ $E3
T_SLOW          equ $E4
T_FAST          equ $E5
T_NEW           equ $E6
T_SCROLL        equ $E7
T_CONT          equ $E8
T_DIM           equ $E9
T_REM           equ $EA
T_FOR           equ $EB
T_GOTO          equ $EC
T_GOSUB         equ $ED
T_INPUT         equ $EE
T_LOAD          equ $EF
T_LIST          equ $F0
T_LET           equ $F1
T_PAUSE         equ $F2
T_NEXT          equ $F3
T_POKE          equ $F4
T_PRINT         equ $F5
T_PLOT          equ $F6
T_RUN           equ $F7
T_SAVE          equ $F8
T_RAND          equ $F9
T_IF            equ $FA
T_CLS           equ $FB
T_UNPLOT        equ $FC
T_CLEAR         equ $FD
T_RETURN        equ $FE
T_COPY          equ $FF
