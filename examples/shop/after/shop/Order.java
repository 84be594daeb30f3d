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
        int sum = subtotal();
        return sum + shipping(sum);
    }

    private int subtotal() {
        int sum = 0;
        for (Item item : items) {
            sum += item.price * item.quantity;
        }
        return sum;
    }

    public String receipt() {
        return customer.name + " owes " + Format.money(total());
    }

    private static int shipping(int subtotal) {
        return subtotal >= 5000 ? 0 : 499;
    }
}
