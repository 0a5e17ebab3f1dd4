; Where a 7x6 Board keeps its two bitboards. They change places with every move.

%include "include/bitboard.inc"

MINE    equ Board.state + Bitboards.mine        ; the stones of the side to move
THEIRS  equ Board.state + Bitboards.theirs      ; the stones of the side that moved last
