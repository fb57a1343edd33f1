package dev.headrace.files.text;

/**
 * Finds a short text in a window, and remembers the answer while it holds. It searches a string, since the JIT
 * compiles {@code indexOf} to vector instructions and a loop over an array to none.
 */
public final class Finder {
    private final String wanted;
    private final TextWindow window;
    private int searchedFrom;
    private int found;

    Finder(String wanted, TextWindow window) {
        this.window = window;
        this.wanted = wanted;
    }

    void reset() {
        found = -1;
    }

    /** The first index from {@code start} on that holds the text, or the window's end. */
    public int from(int start) {
        if (start > found || start < searchedFrom) {
            String text = window.searchable();
            int index = wanted.length() == 1 ? text.indexOf(wanted.charAt(0), start) : text.indexOf(wanted, start);
            searchedFrom = start;
            found = index < 0 ? text.length() : index;
        }
        return found;
    }
}
