import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to a text. Those at one offset apply in the order in which they were made. */
final class Edits {
    private static final class Edit {
        final int start;
        final int end;
        final String text;

        Edit(int start, int end, String text) {
            this.start = start;
            this.end = end;
            this.text = text;
        }
    }

    private final String original;
    private final List<Edit> edits = new ArrayList<>();

    Edits(String original) {
        this.original = original;
    }

    void insert(int offset, String text) {
        replace(offset, offset, text);
    }

    /** The line ends of the replaced text stay. */
    void replace(int start, int end, String text) {
        edits.add(new Edit(start, end, text + original.substring(start, end).replaceAll("[^\n]", "")));
    }

    int count() {
        return edits.size();
    }

    /** A part of the text, with all edits but the first `skipped`. It throws if two overlap. */
    String apply(int skipped, int start, int end) {
        List<Edit> chosen = new ArrayList<>(edits.subList(skipped, edits.size()));
        chosen.sort(Comparator.comparingInt(edit -> edit.start));
        StringBuilder result = new StringBuilder();
        int done = start;
        for (Edit edit : chosen) {
            result.append(original, done, edit.start).append(edit.text);
            done = edit.end;
        }
        return result.append(original, done, end).toString();
    }
}
