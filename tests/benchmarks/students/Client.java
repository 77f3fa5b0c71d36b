import java.util.*;
import java.util.logging.*;

/** A Casino 21 client in a beginner's manner, which logs nearly the right words and then lists a spare deck. */
public class Client {
    enum Suit { Hearts, Spades, Clubs, Diamonds }
    enum Value { Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King }

    static class Card {
        Suit suit;
        Value value;
        Card(Suit suit, Value value) { this.suit = suit; this.value = value; }
        int score() { return Math.min(value.ordinal() + 1, 10); }
        public String toString() { return "Suit: " + suit + ", Value: " + value + ", Score: " + score(); }
    }

    static Logger logger = Logger.getLogger("casino");
    static Deque<Card> deck = shuffled();

    static Deque<Card> shuffled() {
        List<Card> cards = new ArrayList<>();
        for (Suit suit : Suit.values()) for (Value value : Value.values()) cards.add(new Card(suit, value));
        Collections.shuffle(cards);
        return new ArrayDeque<>(cards);
    }

    static int deal(String name, String who) {
        int total = 0;
        Card card = deck.pop();
        while (total + card.score() <= 21) {
            total += card.score();
            logger.log(Level.FINE, "Card dealt to " + name + ".. " + card);
            card = deck.pop();
        }
        logger.log(Level.FINE, "Card dealt to " + name + ".. " + card + "... " + who + " BUSTED!!");
        logger.log(Level.INFO, name + ", Final result = " + total);
        return total;
    }

    public static void main(String[] args) {
        Handler handler = new StreamHandler(System.out, new SimpleFormatter());
        handler.setLevel(Level.ALL);
        logger.setUseParentHandlers(false);
        logger.addHandler(handler);
        logger.setLevel(Level.FINE);
        String[] names = {"The Shark", "The Loser"};
        int[] points = {1000, 500}, bets = {100, 50}, results = new int[2];
        for (int i = 0; i < 2; i++) results[i] = deal(names[i], "YOU");
        int house = deal("House", "HOUSE");
        String table = "Final Player Results\n";
        for (int i = 0; i < 2; i++) {
            if (results[i] > house) points[i] += bets[i];
            else if (results[i] < house) points[i] -= bets[i];
            table += "Player: id=" + (i + 1) + ", name=" + names[i] + ", points=" + points[i] + "\n";
        }
        logger.info(table);
        handler.flush();
        for (Card card : shuffled()) System.out.println(card);
    }
}
