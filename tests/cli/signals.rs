//! Signals: which ones end the program, which stay ignored, and what each leaves behind.
