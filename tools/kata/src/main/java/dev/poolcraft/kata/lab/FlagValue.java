package dev.poolcraft.kata.lab;

import dev.poolcraft.kata.course.UserError;
import java.util.List;

/** A flag's value, whose parts stand between colons, as in {@code waves:8:500}. */
record FlagValue(String name, String value, String form) {

    String part(int index) {
        return index < parts().size() ? parts().get(index) : "";
    }

    List<String> parts() {
        return List.of(value.split(":", -1));
    }

    FlagValue withParts(int count) {
        if (parts().size() != count) {
            throw malformed();
        }
        return this;
    }

    int number(int index, int least, int most) {
        if (!part(index).matches("-?[0-9]{1,9}")) {
            throw malformed();
        }
        return within(name + " " + value, Integer.parseInt(part(index)), least, most);
    }

    static int within(String what, int number, int least, int most) {
        if (number < least || number > most) {
            throw new UserError(what + ": " + number + " should be from " + least + " to " + most + ".");
        }
        return number;
    }

    UserError malformed() {
        return new UserError(name + " takes " + form + ", not '" + value + "'.");
    }
}
