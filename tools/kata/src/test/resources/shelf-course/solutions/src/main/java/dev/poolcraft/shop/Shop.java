package dev.poolcraft.shop;

public final class Shop {
    public int price(int books) {
        return books * Till.UNIT_PRICE;
    }
}
