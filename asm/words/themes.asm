; What the coach's themes are called.

%include "words/words.inc"

; The name by which people and programs know a theme; empty for THEME_NONE.
;   const char *theme_name(uint32_t theme)
PROC theme_name
    NAME_FOR THEME_WIN, "win"
    NAME_FOR THEME_BLOCK, "block"
    NAME_FOR THEME_MISSED_WIN, "missed-win"
    NAME_FOR THEME_MISSED_BLOCK, "missed-block"
    NAME_FOR THEME_BENEATH_THREAT, "beneath-threat"
    NAME_FOR THEME_SPOILED_THREAT, "spoiled-threat"
    NAME_FOR THEME_DOUBLE_THREAT, "double-threat"
    NAME_FOR THEME_STACKED_THREATS, "stacked-threats"
    NAME_FOR THEME_FORCING_SEQUENCE, "forcing-sequence"
    NAME_FOR THEME_ODD_THREAT, "odd-threat"
    NAME_FOR THEME_EVEN_THREAT, "even-threat"
    NAME_FOR THEME_ZUGZWANG, "zugzwang"
    NAME_FOR THEME_FOLLOW_UP, "follow-up"
    LOAD_TEXT rax, ""
    RETURN
ENDPROC

; A theme in a few words; empty for THEME_NONE.
;   const char *theme_summary(uint32_t theme)
PROC theme_summary
    NAME_FOR THEME_WIN, "a move that wins at once"
    NAME_FOR THEME_BLOCK, "a move that stops a win at once"
    NAME_FOR THEME_MISSED_WIN, "a win at once was not taken"
    NAME_FOR THEME_MISSED_BLOCK, "a win at once was not stopped"
    NAME_FOR THEME_BENEATH_THREAT, "a move lets the other side win on top of it"
    NAME_FOR THEME_SPOILED_THREAT, "a move lets the other side block on top of it"
    NAME_FOR THEME_DOUBLE_THREAT, "two threats that can be played at once"
    NAME_FOR THEME_STACKED_THREATS, "two threats, one on top of the other"
    NAME_FOR THEME_FORCING_SEQUENCE, "a win in which every reply is forced"
    NAME_FOR THEME_ODD_THREAT, "a threat in an odd row decides the ending"
    NAME_FOR THEME_EVEN_THREAT, "a threat in an even row decides the ending"
    NAME_FOR THEME_ZUGZWANG, "a side runs out of safe moves"
    NAME_FOR THEME_FOLLOW_UP, "answering each move on top of it"
    LOAD_TEXT rax, ""
    RETURN
ENDPROC

; What the player did wrong, by the theme in Annotation.fault; empty for THEME_NONE.
;   const char *fault_name(uint32_t theme)
PROC fault_name
    NAME_FOR THEME_MISSED_WIN, "missed a win"
    NAME_FOR THEME_MISSED_BLOCK, "failed to block"
    NAME_FOR THEME_BENEATH_THREAT, "played beneath a threat"
    NAME_FOR THEME_DOUBLE_THREAT, "allowed a double threat"
    NAME_FOR THEME_STACKED_THREATS, "allowed stacked threats"
    LOAD_TEXT rax, ""
    RETURN
ENDPROC
