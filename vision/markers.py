import cv2

DICTIONARY = cv2.aruco.DICT_4X4_1000
