; library
move:   ld hl,face
        inc (hl)
        ret
