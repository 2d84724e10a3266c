package dev.poolcraft.ctl;

/** Shows a control word to people. */
final class Words {
    private Words() {}

    /** The three state bits, a space, and the 29 count bits. */
    static String bits(int word) {
        String digits = "%32s".formatted(Integer.toBinaryString(word)).replace(' ', '0');
        return digits.substring(0, 3) + " " + digits.substring(3);
    }
}
