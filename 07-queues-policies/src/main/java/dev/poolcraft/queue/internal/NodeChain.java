package dev.poolcraft.queue.internal;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.queue.internal.SnapshotQueue.Occurrence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A singly linked list whose ends can be used by two threads at once. It starts with a node that holds no
 * element, so adding never touches {@code head} and removing never touches {@code tail}. It has no lock
 * and no count: the caller must know, in a way that also makes the node visible, that there is one to remove.
 */
public final class NodeChain<E> {

    private static final class Node<E> {
        @Nullable
        E element;

        @Nullable
        Node<E> next;

        Node(@Nullable E element) {
            this.element = element;
        }
    }

    private Node<E> head = new Node<>(null);
    private Node<E> tail = head;

    public NodeChain() {}

    /** Adds an element. The caller owns the tail. */
    public void addLast(E element) {
        Node<E> node = new Node<>(element);
        tail.next = node;
        tail = node;
    }

    /** Returns the oldest element. The caller owns the head. */
    public E first() {
        return requireNonNull(requireNonNull(head.next).element);
    }

    /** Removes the oldest element, whose node becomes the new empty head. The caller owns the head. */
    public E removeFirst() {
        E element = first();
        Node<E> newHead = requireNonNull(head.next);
        head.next = null; // A dead node in an old generation would keep all its successors alive.
        newHead.element = null;
        head = newHead;
        return element;
    }

    /** See {@link SnapshotQueue#snapshot}. The caller owns both ends. */
    public List<Occurrence<E>> snapshot() {
        List<Occurrence<E>> occurrences = new ArrayList<>();
        for (Node<E> node = head.next; node != null; node = node.next) {
            occurrences.add(new Occurrence<>(requireNonNull(node.element), node));
        }
        return occurrences;
    }

    /** Removes as {@link SnapshotQueue#removeWhere} does, and returns how many went. The caller owns both ends. */
    public int removeWhere(BiPredicate<E, Object> selector, int limit) {
        int removed = 0;
        Node<E> kept = head;
        while (kept.next != null && removed < limit) {
            Node<E> node = kept.next;
            if (selector.test(requireNonNull(node.element), node)) {
                kept.next = node.next;
                node.next = null;
                removed++;
            } else {
                kept = node;
            }
        }
        if (kept.next == null) {
            tail = kept;
        }
        return removed;
    }
}
