; The spelling of keywords.

; One character of a word, given as an ASCII capital or as a character code.
glyph   macro character, flag
        if character >= 'A'
        db character + LETTER + flag
        else
        db character + flag
        endif
        endm

; A word of up to six characters, the last one inverted.
spell   macro first, second, third, fourth, fifth, sixth
        if nul second
        glyph first, INVERSE
        else
        glyph first, 0
        spell second, third, fourth, fifth, sixth
        endif
        endm

; The text for unused codes, then for T_QUOTES to T_COPY, then for T_RND to T_PI.
        fixed keyword_texts, $0111
keyword_texts:
        spell QUERY
        spell QUOTE,QUOTE
        spell 'A','T'
        spell 'T','A','B'
        spell QUERY
        spell 'C','O','D','E'
        spell 'V','A','L'
        spell 'L','E','N'
        spell 'S','I','N'
        spell 'C','O','S'
        spell 'T','A','N'
        spell 'A','S','N'
        spell 'A','C','S'
        spell 'A','T','N'
        spell 'L','N'
        spell 'E','X','P'
        spell 'I','N','T'
        spell 'S','Q','R'
        spell 'S','G','N'
        spell 'A','B','S'
        spell 'P','E','E','K'
        spell 'U','S','R'
        spell 'S','T','R',DOLLAR
        spell 'C','H','R',DOLLAR
        spell 'N','O','T'
        spell TIMES,TIMES
        spell 'O','R'
        spell 'A','N','D'
        spell LESS,EQUALS
        spell GREATER,EQUALS
        spell LESS,GREATER
        spell 'T','H','E','N'
        spell 'T','O'
        spell 'S','T','E','P'
        spell 'L','P','R','I','N','T'
        spell 'L','L','I','S','T'
        spell 'S','T','O','P'
        spell 'S','L','O','W'
        spell 'F','A','S','T'
        spell 'N','E','W'
        spell 'S','C','R','O','L','L'
        spell 'C','O','N','T'
        spell 'D','I','M'
        spell 'R','E','M'
        spell 'F','O','R'
        spell 'G','O','T','O'
        spell 'G','O','S','U','B'
        spell 'I','N','P','U','T'
        spell 'L','O','A','D'
        spell 'L','I','S','T'
        spell 'L','E','T'
        spell 'P','A','U','S','E'
        spell 'N','E','X','T'
        spell 'P','O','K','E'
        spell 'P','R','I','N','T'
        spell 'P','L','O','T'
        spell 'R','U','N'
        spell 'S','A','V','E'
        spell 'R','A','N','D'
        spell 'I','F'
        spell 'C','L','S'
        spell 'U','N','P','L','O','T'
        spell 'C','L','E','A','R'
        spell 'R','E','T','U','R','N'
        spell 'C','O','P','Y'
        spell 'R','N','D'
        spell 'I','N','K','E','Y',DOLLAR
        spell 'P','I'

; Finds a keyword's text.
; In: A = its code. Out: BC = the text; carry if it takes a space before it. Keeps DE, HL.
        entry_block keyword_text, $0975
keyword_text:
        push hl
        ld hl,keyword_texts
        ld c,a
        cp T_PI + 1
        jr c,_count                     ; these follow the 64 others, so the code is the index
        sub T_QUOTES
        jr c,_found
_count: ld b,a
        inc b
_skip:  bit TOP_BIT,(hl)
        inc hl
        jr z,_skip
        djnz _skip
_found: ld a,c
        ld b,h
        ld c,l
        pop hl
        cp T_THEN
        ccf
        ret c
        sub T_OR
        cp T_AND + 1 - T_OR
        ret

; Prints a string, spelling out its keywords.
; In: DE = start, BC = length. Out: DE = past the end, BC = -1. Keeps HL.
        entry_block print_string, $0B6B
print_string:
        ld a,b
        or c
        dec bc
        ret z
        ld a,(de)
        inc de
        ld (X_PTR),de                   ; follows the string if the display file grows
        cp T_QUOTES
        jr nz,_print
        ld a,QUOTE
_print: call print_code
        ld de,(X_PTR)
        jr print_string

; Prints any code: a character as itself, a keyword in full with its spaces.
; In: A. Keeps BC, DE, HL.
        block print_code
        rare print_keyword, $094B
print_code:
        bit KEYWORD_BIT,a
        jp z,print_character
        push bc
        push af
        call keyword_text
        jr nc,_letter
        xor a
        bit AFTER_SPACE,(iy+FLAGS-SYSVARS)
        call z,print_character
_letter:
        ld a,(bc)
        and GLYPH_MASK
        rst print_character
        ld a,(bc)
        inc bc
        add a,a
        jr nc,_letter
        pop bc
        bit TOP_BIT,b                   ; RND, INKEY$ and PI take nothing after them
        pop bc
        ret z
        cp DOLLAR * 2
        jr z,_space
        cp LETTER_A * 2
        ret c
_space: set AFTER_SPACE,(iy+FLAGS-SYSVARS)
        xor a
        rst print_character
        ret
