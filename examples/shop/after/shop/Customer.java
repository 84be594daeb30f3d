package shop;

public class Customer {
    final String name;

    public Customer(String name) {
        this.name = name;
    }
}
