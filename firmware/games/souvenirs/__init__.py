"""The art and the words of Vacation Souvenirs."""
