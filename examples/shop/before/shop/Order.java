package shop;

import java.util.List;

public class Order {
    private final List<Item> items;
    private final Customer customer;

    public Order(List<Item> items, Customer customer) {
        this.items = items;
        this.customer = customer;
    }

    public int total() {
        int sum = 0;
        for (Item item : items) {
            sum += item.price * item.qty;
        }
        return sum + shipping(sum);
    }

    public String receipt() {
        return customer.name + " owes " + money(total());
    }

    private static int shipping(int subtotal) {
        return subtotal > 5000 ? 0 : 499;
    }

    static String money(int cents) {
        int whole = cents / 100;
        int rest = cents % 100;
        return whole + (rest < 10 ? ".0" : ".") + rest;
    }
}
