package shop;

final class Format {
    static String percent(int share) {
        return share + "%";
    }

    static String money(int cents) {
        int whole = cents / 100;
        int rest = cents % 100;
        return whole + (rest < 10 ? ".0" : ".") + rest;
    }
}
