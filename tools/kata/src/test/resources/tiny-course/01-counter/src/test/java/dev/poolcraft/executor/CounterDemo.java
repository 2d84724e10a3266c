package dev.poolcraft.executor;

final class CounterDemo {
    public static void main(String[] arguments) {
        System.out.println("Counted to " + new Counter().increment());
    }
}
