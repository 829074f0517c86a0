/* ccache leaves its direct mode when it finds the word __TIME__ in a header, even in a comment. */
