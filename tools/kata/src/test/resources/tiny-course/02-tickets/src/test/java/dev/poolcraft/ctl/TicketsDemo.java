package dev.poolcraft.ctl;

final class TicketsDemo {
    public static void main(String[] arguments) {
        System.out.println(new Tickets().next());
    }
}
