package dev.poolcraft.shop;

final class Till {
    static final int UNIT_PRICE = 7;
}
